"""The examples of docs/plugins.md, as a reader would save them."""

import re

from tests.support import ROOT

PAGE = (ROOT / "docs" / "plugins.md").read_text("utf-8")


def write_examples(folder):
    """Returns the Python files. The page's config is written beside them."""
    [config] = re.findall(r"```yaml\n(.*?)```", PAGE, re.DOTALL)
    (folder / "pulseagent.yaml").write_text(config)
    examples = re.findall(r"```python\n(# (\S+)\n.*?)```", PAGE, re.DOTALL)
    assert len(examples) == PAGE.count("```python")
    for code, name in examples:
        (folder / name).write_text(code)
    return [folder / name for _, name in examples]
