"""PDFs written object by object, so that each has just the trait that a test is about."""

import io
import subprocess
from pathlib import Path

import pypdf
from PIL import Image

from engine.scratch import ScratchFiles, scratch_context
from tests.support import call_tool, need
from tools.documents.tools import document_tools

_CID_FONT = (
    "<</Type/Font/Subtype/Type0/BaseFont/{name}/Encoding/{encoding}/DescendantFonts[<</Type/Font/Subtype/CIDFontType0"
    "/BaseFont/{name}/CIDSystemInfo<</Registry(Adobe)/Ordering({ordering})/Supplement 0>>"
    "/FontDescriptor<</Type/FontDescriptor/FontName/{name}/Flags 4>>>>]>>"
)
FONTS = {
    "Latin": "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    "Chinese": _CID_FONT.format(name="STSong-Light", encoding="UniGB-UCS2-H", ordering="GB1"),
    "Vertical": _CID_FONT.format(name="STSong-Light", encoding="UniGB-UCS2-V", ordering="GB1"),
    "Numbered": _CID_FONT.format(name="Ryumin-Light", encoding="Identity-H", ordering="Japan1"),
    "Unmapped": _CID_FONT.format(name="Mystery", encoding="Identity-H", ordering="Identity"),
    # These draw Latin letters, and say that they are others.
    "Private": "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/ToUnicode 3 0 R>>",
    "Hebrew": "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/ToUnicode 4 0 R>>",
}
_MAP = b"begincmap\n1 begincodespacerange <00> <FF> endcodespacerange\n1 beginbfrange\n%s\nendbfrange\nendcmap"
_MAPS = [_MAP % b"<21> <7E> <E021>", _MAP % b"<61> <7A> <05D0>"]


def lines(*texts, font="Latin", x=20, y=170):
    """A page's content: these lines, from the top down."""
    encoded = (
        text.encode("latin-1" if font in ("Latin", "Private", "Hebrew") else "utf-16-be").hex() for text in texts
    )
    return f"BT /{font} 12 Tf 20 TL {x} {y} Td {' '.join(f'<{text}> Tj T*' for text in encoded)} ET "


def pdf(*pages, height=200):
    """A page is its content, or a pair of that and a JPEG that fills it."""
    objects, kids = [b"<</Type/Catalog/Pages 2 0 R>>", b"", *(_stream("", each) for each in _MAPS)], []
    for page in pages:
        content, image = (page, None) if isinstance(page, str) else page
        resources = f"/Font<<{''.join(f'/{name}{font}' for name, font in FONTS.items() if f'/{name} ' in content)}>>"
        if image:
            kind = "/Subtype/Image/Width 1667/Height 834/ColorSpace/DeviceRGB/BitsPerComponent 8/Filter/DCTDecode"
            objects.append(_stream(kind, image))
            resources += f"/XObject<</Scan {len(objects)} 0 R>>"
            content = f"q 400 0 0 200 0 0 cm /Scan Do Q {content}"
        objects.append(_stream("", content.encode()))
        fields = f"/MediaBox[0 0 400 {height}]/Resources<<{resources}>>/Contents {len(objects)} 0 R"
        objects.append(f"<</Type/Page/Parent 2 0 R{fields}>>".encode())
        kids.append(f"{len(objects)} 0 R")
    objects[1] = f"<</Type/Pages/Count {len(kids)}/Kids[{' '.join(kids)}]>>".encode()
    body, table = b"%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += b"%d 0 obj\n%s\nendobj\n" % (number, content)
    return body + f"{table}trailer\n<</Root 1 0 R/Size {len(objects) + 1}>>\nstartxref\n{len(body)}\n%%EOF\n".encode()


def picture(content, kind="jpeg"):
    """What a scanner would make of a page."""
    command = [need("pdftoppm", install="apt-get install poppler-utils"), f"-{kind}", "-r", "300", "-"]
    return subprocess.run(command, input=pdf(content), check=True, capture_output=True).stdout


def chinese_scan():
    """Drawn once, in Noto Serif CJK, since a machine's own Chinese font may be absent or one that OCR misreads."""
    jpeg = io.BytesIO()
    Image.open(Path(__file__).with_name("chinese-scan.png")).convert("RGB").save(jpeg, "jpeg")
    return jpeg.getvalue()


def edited(content, edit):
    writer, output = pypdf.PdfWriter(clone_from=io.BytesIO(content)), io.BytesIO()
    edit(writer)
    writer.write(output)
    return output.getvalue()


async def read(content, name="runbook.pdf", language="en", encoding="gb18030", **arguments):
    """Upload a file and read it."""
    context = scratch_context(asker="tester", language=language, files=ScratchFiles({name: content}))
    return await call_tool(document_tools([], encoding), "read_document", context, path=name, **arguments)


def _stream(fields, content):
    return b"<<%s/Length %d>>\nstream\n%s\nendstream" % (fields.encode(), len(content), content)
