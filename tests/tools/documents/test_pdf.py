import json
import shutil
import subprocess
import unicodedata

import pytest

from tests.support import shared_data
from tests.tools.documents.samples import chinese_scan, edited, lines, pdf, picture, read
from tools.documents import ocr
from tools.documents.limits import MAX_FILE_BYTES
from tools.documents.tools import check_programs

STEP = "Drain the node before you restart it"
CHINESE = "请先确认备份完整再清理日志"
RUNBOOK = pdf(lines("Node runbook", STEP), lines(CHINESE, font="Chinese"))
# In Adobe's Japanese collection, these numbers are the glyphs of あいうえお.
KANA = pdf(lines("".join(map(chr, (843, 845, 847, 849, 851))), font="Numbered"))


@pytest.mark.parametrize("programs", [["pdftotext"], []], ids=["poppler", "pypdf"])
async def test_text_is_read_page_by_page(only_programs, programs):
    only_programs(*programs)
    found = await read(RUNBOOK)
    assert found.text == f"runbook.pdf: 2 page(s).\n--- page 1 ---\nNode runbook\n{STEP}\n--- page 2 ---\n{CHINESE}"


async def test_columns_rows_and_vertical_lines_keep_their_order(poppler):
    columns = lines("left one", "left two") + lines("right one", "right two", x=220)
    row = "".join(lines(cell, x=x) for cell, x in (("cart", 20), ("8080", 150), ("Ana", 300)))
    tight = "BT /Latin 12 Tf -1.8 Tw 20 170 Td (narrow spaces stay) Tj ET"
    found = await read(pdf(columns, row, tight, lines(CHINESE, font="Vertical")))
    assert "narrow spaces stay" in found.text
    assert "left one\nleft two\nright one\nright two" in found.text
    assert "cart 8080 Ana" in found.text
    assert CHINESE in found.text


@pytest.mark.parametrize(
    ("content", "code", "advice"),
    [
        (b"", "ERR_EMPTY", "Download or save it again"),
        (pdf(), "ERR_EMPTY", "no pages"),
        (b"<!DOCTYPE html><title>Sign in</title>", "ERR_CORRUPT", "login page"),
        (b"PK\3\4", "ERR_CORRUPT", "is not one"),
        (RUNBOOK[: len(RUNBOOK) // 2], "ERR_CORRUPT", "cut off"),
        (RUNBOOK + b"9 0 obj\n<<>>\nendobj\n10 0 o", "ERR_CORRUPT", "cut off"),
        (b"%PDF-1.4\nnonsense\nstartxref\n0\n%%EOF", "ERR_CORRUPT", "damaged"),
        (edited(RUNBOOK, lambda writer: writer.encrypt("open", algorithm="AES-128")), "ERR_ENCRYPTED", "password"),
    ],
    ids=["empty", "no pages", "login page", "zip", "half", "half an update", "nonsense", "password"],
)
async def test_unreadable_files_say_what_to_do(content, code, advice):
    found = await read(content)
    assert found.code == code
    assert advice in found.text


async def test_size_is_checked_before_the_mark():
    assert (await read(bytes(MAX_FILE_BYTES))).code == "ERR_CORRUPT"
    found = await read(bytes(MAX_FILE_BYTES + 1), language="zh")
    assert (found.code, found.text) == (
        "ERR_TOO_LARGE",
        "runbook.pdf 超过了 50 MB 的上限。请拆分文件，或只发送相关部分。",
    )


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (edited(RUNBOOK, lambda writer: writer.encrypt("", "owner", permissions_flag=0, algorithm="AES-128")), "a.pdf"),
        (b"\xef\xbb\xbf\r\n" + RUNBOOK + b"\0" * 2000, "A.PDF"),
        (RUNBOOK, "-download"),
    ],
    ids=["owner password", "padded", "no extension"],
)
async def test_untidy_files_open(content, name):
    assert STEP in (await read(content, name)).text


async def test_right_to_left_text_comes_in_reading_order(poppler):
    found = await read(pdf(lines("ihg fed cba", font="Hebrew")))
    assert found.text.endswith("אבג דהו זחט")


async def test_blank_pages_are_a_finding():
    found = await read(pdf("", ""))
    assert (found.status, found.text) == ("empty", "runbook.pdf has no text on page(s) 1-2.")


def manual():
    body = [f"Line {number} of the procedure, at some length" for number in range(30)]
    return pdf(*(lines("Operations manual", f"Topic {page}", *body, y=780) for page in range(1, 41)), height=800)


async def test_a_long_document_gives_its_outline_and_start():
    found = await read(manual())
    assert len(found.text.encode()) < 8500
    assert 'Not shown: page(s) 6-40. Call read_document with pages="6-11"' in found.text
    assert "Topic 37 … 37" in found.text
    assert "--- page 40 ---\nOperations manual\nTopic 40" in found.detail


async def test_bookmarks_make_the_outline_and_pages_come_on_request():
    def bookmark(writer):
        chapter = writer.add_outline_item(title="Databases", page_number=19)
        writer.add_outline_item(title="Failover", page_number=30, parent=chapter)

    content = edited(manual(), bookmark)
    assert "Databases … 20\n  Failover … 31" in (await read(content)).text
    some = (await read(content, pages="31, 39-")).text
    assert [line for line in some.splitlines() if "Topic" in line] == ["Topic 31", "Topic 39", "Topic 40"]
    assert (await read(content, pages=41)).text == "There is no page 41: the pages are 1 to 40."


async def test_only_the_scanned_pages_go_to_ocr(tesseract):
    stamped_scan = (lines("7", y=10), picture(lines(STEP)))
    found = await read(pdf(lines("A typed cover"), stamped_scan, ("", chinese_scan())))
    assert "--- page 1 ---\nA typed cover" in found.text
    assert f"--- page 2, by OCR, which can misread ---\n{STEP}" in found.text
    assert CHINESE in found.text


async def test_a_scan_that_is_upside_down(tesseract):
    scan = pdf(("", picture(lines(*[STEP] * 6))))
    assert STEP in (await read(edited(scan, lambda writer: writer.pages[0].rotate(180)))).text


async def test_a_font_that_lies_about_its_letters_goes_to_ocr(tesseract):
    assert f"by OCR, which can misread ---\n{STEP}" in (await read(pdf(lines(STEP, font="Private")))).text


async def test_a_page_number_is_not_passed_off_as_the_text_of_an_illegible_scan(tesseract):
    assert (await read(pdf((lines("7", y=-20), picture(""))))).code == "ERR_UNREADABLE"


async def test_a_screenshot(tesseract):
    screenshot = picture(lines(STEP), "png")
    assert STEP in (await read(screenshot, "screen.png")).text
    assert (await read(screenshot[:200], "screen.png")).code == "ERR_CORRUPT"
    assert (await read(picture("", "png"), "blank.png")).code == "ERR_UNREADABLE"


async def test_scans_past_one_calls_share_are_named(tesseract, monkeypatch):
    monkeypatch.setattr(ocr, "MAX_PAGES", 1)
    found = await read(pdf(*[("", picture(lines(STEP)))] * 3))
    assert "Page(s) 2-3 not read in full: one call reads only so much" in found.text
    assert found.text.count(STEP) == 1


@pytest.mark.parametrize(
    ("programs", "missing"), [(["pdftotext", "pdftoppm"], "tesseract is not"), (["tesseract"], "pdftoppm is not")]
)
async def test_a_scan_names_the_program_that_it_needs(only_programs, programs, missing):
    scan = (lines("7", y=10), picture(lines(STEP)))
    only_programs(*programs)
    alone, among_text = await read(pdf(scan)), await read(pdf(lines(STEP), scan))
    assert alone.code == "ERR_MISSING_PROGRAM"
    assert missing in alone.text
    assert among_text.status == "ok"
    assert "Page(s) 2 not read in full" in among_text.text


async def test_glyph_numbers_are_never_passed_off_as_text(poppler, only_programs):
    assert "あいうえお" in (await read(KANA)).text
    only_programs("pdftotext")
    assert (await read(pdf(lines("Glyph numbers that look like words", font="Unmapped")))).code == "ERR_MISSING_PROGRAM"


async def test_without_poppler_a_file_that_needs_it_says_so(only_programs):
    only_programs()
    found = await read(KANA)
    assert found.code == "ERR_MISSING_PROGRAM"
    assert "poppler-data" in found.text
    assert [check.state for check in await check_programs()] == ["warning", "warning"]


async def test_poppler_without_its_data(poppler, only_programs):
    unshare, mount = shutil.which("unshare"), shutil.which("mount")
    if not unshare or subprocess.run([unshare, "-m", "true"], capture_output=True).returncode:
        pytest.skip("hiding poppler's data takes a mount namespace")
    wrapper = only_programs("pdftoppm") / "pdftotext"
    hidden = f'{mount} -t tmpfs none /usr/share/poppler && exec {poppler} "$@"'
    wrapper.write_text(f"#!/bin/sh\nexec {unshare} -m /bin/sh -c '{hidden}' sh \"$@\"\n")
    wrapper.chmod(0o755)
    assert CHINESE in (await read(RUNBOOK)).text
    assert "poppler-data" in (await read(KANA)).text
    assert (await check_programs())[0].remedy == "apt-get install poppler-data"


async def test_doctor_on_a_full_install(tesseract):
    assert [(check.name, check.state) for check in await check_programs()] == [("poppler", "ok"), ("tesseract", "ok")]


async def test_the_sample_collection(tesseract):
    def folded(text):
        return " ".join(unicodedata.normalize("NFKC", text).split())

    folder = shared_data("documents")
    for name, expected in json.loads((folder / "expected.json").read_text()).items():
        found = await read((folder / name).read_bytes(), name)
        assert found.code == expected.get("error"), name
        if found.code is None:
            assert found.summary == f"{name}: {expected['pages']} page(s)."
            assert [phrase for phrase in expected["phrases"] if folded(phrase) not in folded(found.text)] == []
