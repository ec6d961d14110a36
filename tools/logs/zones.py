"""The ways that a line names its time's zone."""

import re
from datetime import datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

_NAMES_BY_HOURS = {
    0: "Z UTC GMT WET",
    1: "CET MET WEST WAT",
    2: "CEST MEST EET SAST",
    3: "EEST MSK",
    5: "PKT",
    7: "ICT WIB",
    8: "HKT SGT AWST MYT PHT",
    9: "JST KST",
    9.5: "ACST",
    10: "AEST",
    10.5: "ACDT",
    11: "AEDT",
    12: "NZST",
    13: "NZDT",
    -3: "BRT ADT",
    -4: "EDT",
    -5: "EST CDT",
    -6: "MDT",
    -7: "MST PDT",
    -8: "PST AKDT",
    -9: "AKST",
    -10: "HST",
}
_HOURS = {name: hours for hours, names in _NAMES_BY_HOURS.items() for name in names.split()}
_HOURS["BST"] = 1  # only Britain's clocks still print it
_AMBIGUOUS = ("CST", "IST", "AST")  # China or Chicago; India, Ireland or Israel; the Atlantic or Arabia
_NAME = "|".join(name for name in (*_HOURS, *_AMBIGUOUS) if name != "Z")
_REGION = r"(?:Africa|America|Asia|Atlantic|Australia|Europe|Pacific|Etc)(?:/[A-Z][\w+-]++){1,2}"

# For use in verbose patterns. Go writes an offset, a name and its monotonic clock; Java an offset and a region.
# The look-ahead spares most lines the long list.
ZONE = rf"""(?:(?=[Zz+\[-]|\ [+-]\d|\ [A-Z](?:[A-Z]{{2,3}}\b|[a-z]++/))(?:
    (?: [Zz]\b | \ ?[+-](?:\d\d:?|\d:)\d\d\b | [+-]\d\d\b | \ [+-][01]\d(?=[\ ,:\]]|$)
      | \ (?:UTC|GMT)[+-]\d\d?(?::?\d\d)?\b(?:\ \([A-Za-z\ ]{{1,30}}\ Time\))? )
    (?:\ (?:{_NAME})\b|\ [+-]\d\d(?:\d\d)?(?=\ |$)|\[(?:{_REGION}|UTC)\])?+
  | \ (?:{_NAME}|{_REGION})\b | \[{_REGION}\]
)(?:\ m=[+-][\d.]++)?+)?"""

_OFFSET = re.compile(r"(?:UTC|GMT)? ?([+-])(\d\d?):?(\d\d)?(?!\d)")


class Zones:
    def __init__(self, default: tzinfo | None) -> None:
        self._default = default
        self.unclear: str | None = None  # a name that several zones have, and that the default one has not

    def place(self, moment: datetime, name: str) -> datetime:
        """The moment in the zone of this name, or as it is if that is left to the default. Raises `ValueError`."""
        if not name:
            return moment
        if offset := _OFFSET.match(name):
            ahead = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
            return moment.replace(tzinfo=timezone(ahead if offset[1] == "+" else -ahead))
        if "/" in name and name[0] not in "Zz":
            try:
                return moment.replace(tzinfo=ZoneInfo(name.strip("[]")))
            except (KeyError, OSError):
                raise ValueError(name) from None
        name = name.partition("[")[0].upper()
        for fold in (0, 1):  # the name tells apart the two passes of the hour that autumn repeats
            local = moment.replace(tzinfo=self._default, fold=fold)
            if (local if self._default else local.astimezone()).tzname() == name:
                return local
        if name in _HOURS:
            return moment.replace(tzinfo=timezone(timedelta(hours=_HOURS[name])))
        if not (name.isalpha() and len(name) <= 5):
            raise ValueError(name)
        self.unclear = name
        return moment
