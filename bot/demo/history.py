"""The code of payments and its history: two releases, and four commits between them, of which one breaks it."""

import os
import shutil
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

RELEASE, BAD_RELEASE = "2.14.3", "2.15.0"
GIT_SECONDS = 20
APART = 3 * 3600  # seconds between two commits

_CHARGES = '''"""Turns an order into a charge for the acquirer."""

from payments import fees, receipts

HOME_CURRENCY = "EUR"


def charge_for(order):
    currency = currency_of(order)
    total = order["cents"] + fees.fee_on(order["cents"])
    return {"cents": total, "currency": currency, "descriptor": descriptor(order), "receipt": receipts.line(order)}


def currency_of(order):
    return order.get("currency_code", HOME_CURRENCY)


def descriptor(order):
    return f"SHOP {order['sku']}"
'''
_FEES = "RATE = 0.014\n\n\ndef fee_on(cents):\n    return int(cents * RATE)\n"
_RECEIPTS = "def line(order):\n    return f\"1 x {order['sku']}\"\n"


@dataclass(frozen=True)
class _Commit:
    author: str
    subject: str
    path: str
    old: str
    new: str


_FIRST = {"payments/charges.py": _CHARGES, "payments/fees.py": _FEES, "payments/receipts.py": _RECEIPTS}
_LATER = (
    _Commit("finance team", "Round fees to the nearest cent", "payments/fees.py", "int(", "round("),
    _Commit(
        "payments team",
        "Charge in the order's own currency",
        "payments/charges.py",
        'order.get("currency_code", HOME_CURRENCY)',
        'order["currency_code"].upper()',
    ),
    _Commit("support team", "Fit descriptors on bank statements", "payments/charges.py", "']}\"", "']}\"[:22]"),
    _Commit("storefront team", "Use a times sign on receipts", "payments/receipts.py", "1 x", "1 ×"),
)


def write_history(folder: Path) -> Path | None:
    """Each release goes in a folder named for it. Returns the repository, or None where git is missing."""
    trees = [_FIRST]
    for commit in _LATER:
        trees.append(trees[-1] | {commit.path: trees[-1][commit.path].replace(commit.old, commit.new)})
    for version, tree in ((RELEASE, trees[0]), (BAD_RELEASE, trees[-1])):
        for path, text in tree.items():
            (file := folder / version / path).parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text, "utf-8")
    try:
        return _repository(folder / "payments.git", trees)
    except (OSError, subprocess.SubprocessError):  # on macOS, git may be only an offer to install it
        return None


def _repository(folder: Path, trees: list[dict[str, str]]) -> Path:
    def data(text: str) -> str:
        return f"data {len(text.encode())}\n{text}\n"

    said = [("payments team", f"Release {RELEASE}"), *((each.author, each.subject) for each in _LATER)]
    stream = ""
    for number, ((author, subject), tree) in enumerate(zip(said, trees, strict=True), 1):
        at = int(time.time()) - APART * (1 + len(trees) - number)
        stream += f"commit refs/heads/main\nmark :{number}\ncommitter {author} <> {at} +0000\n{data(subject)}"
        stream += "".join(f"M 100644 inline {path}\n{data(text)}" for path, text in tree.items())
    stream += f"reset refs/tags/v{RELEASE}\nfrom :1\nreset refs/tags/v{BAD_RELEASE}\nfrom :{len(trees)}\n"
    shutil.rmtree(folder, ignore_errors=True)
    own = {"PATH": os.environ.get("PATH", os.defpath), "GIT_DIR": str(folder)}  # and so none of the user's settings
    for command, given in ((["init", "--bare", "--initial-branch=main"], ""), (["fast-import"], stream)):
        subprocess.run(
            ["git", *command], input=given.encode(), env=own, capture_output=True, check=True, timeout=GIT_SECONDS
        )
    return folder
