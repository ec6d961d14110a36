import subprocess
import sys
from importlib import import_module
from typing import get_args

import pytest

from tools.connections import Driver
from tools.registry import TYPES

OPEN = """
import asyncio, sys
from bot.settings import load_settings
from bot.toolbox.toolbox import open_toolbox

async def main():
    async with open_toolbox(load_settings({"LOG_FILES": "a.log"})):
        print(*sys.modules)

asyncio.run(main())
"""


@pytest.mark.parametrize("name", TYPES)
def test_each_type_has_its_config_and_driver(name):
    assert name in get_args(TYPES[name].config.model_fields["type"].annotation)
    assert isinstance(import_module(f"tools.{TYPES[name].folder}.driver").DRIVER, Driver)


def test_a_type_that_is_not_set_is_not_loaded():
    loaded = set(subprocess.check_output([sys.executable, "-c", OPEN], text=True).split())
    assert {name for name in loaded if name.startswith("tools.") and name.endswith(".driver")} == {"tools.logs.driver"}
    assert loaded.isdisjoint({"tools.kubernetes.cluster", "tools.database.database", "tools.mcp.cls", "pulseagent"})
