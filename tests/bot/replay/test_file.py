"""The file as a stored format, what a replay is held to, and names' stand-ins."""

import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import TypeAdapter

from bot.triage.replay.expectation import expectation_of
from bot.triage.replay.pseudonyms import Pseudonyms, addresses_in, for_addresses, for_words
from bot.triage.replay.reading import Refused, parsed, read_file
from bot.triage.replay.recording import Recording
from bot.triage.replay.renaming import with_names_replaced
from bot.triage.replay.replaying import replay
from bot.triage.replay.writing import written
from tests.bot.replay.files import FIXTURES, fixture, recording_of


def shape():
    """Each stored field, and whether a file must have it."""
    schema = TypeAdapter(Recording).json_schema()
    kinds = {kind["title"] + f"({next(iter(kind['properties']))})": kind for kind in _objects(schema)}
    return {
        f"{name}.{each}": each in kind.get("required", ())
        for name, kind in kinds.items()
        for each in kind["properties"]
    }


def _objects(schema):
    return [each for each in (schema, *schema["$defs"].values()) if "properties" in each]


def test_every_field_of_version_1_is_still_read_and_no_other_is_demanded():
    """If this fails, give the new field a default. To rename or remove one, begin a new version and convert the old."""
    stored, now = set((FIXTURES / "fields.txt").read_text().split()), shape()
    assert stored - now.keys() == set()
    kinds = {each.rpartition(".")[0] for each in stored}
    assert {each for each, needed in now.items() if needed and each.rpartition(".")[0] in kinds} - stored == set()


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("*.json")), ids=lambda path: path.stem)
def test_a_file_of_version_1_opens_whole(path):
    def assert_within(old, new):
        if isinstance(old, dict | list):
            for key in old if isinstance(old, dict) else range(len(old)):
                assert_within(old[key], new[key])
        else:
            assert old == new

    document = json.loads(path.read_bytes())
    del document["holds"]
    assert_within(document, json.loads(written(read_file(path))))


def test_a_threshold_of_infinity_is_still_json():
    recording = recording_of(fixture("redis-down"))
    seen = recording.observations
    seen.condition = replace(seen.condition, threshold=float("inf"))
    json.loads(content := written(recording), parse_constant=pytest.fail)
    assert parsed(content).observations.condition == seen.condition


@pytest.mark.parametrize(
    ("feedback", "correction", "meet_it"),
    [
        (None, "", {"redis process.down"}),
        ("right", "", {"redis process.down"}),
        ("wrong", "", {"redis cache.full", "shop code.errors", "shop process.down"}),
        ("wrong", "a power cut", {"redis cache.full", "shop code.errors", "shop process.down"}),
        ("wrong", "Not Redis, it was shop.", {"shop code.errors", "shop process.down"}),
        ("wrong", "是shop的问题，code.errors", {"shop code.errors"}),
        ("wrong", "redis was full", {"redis cache.full"}),
    ],
)
def test_the_expected_answer_is_the_correction_or_the_vote_or_the_report(feedback, correction, meet_it):
    document = fixture("redis-down")
    vote = {"feedback": feedback, "correction": correction, "service": "redis", "kind": "process.down"}
    on_another_answer = vote | {"feedback": "wrong", "correction": "shop", "kind": "database.lock"}
    document["votes"] = [each | {"confidence": "high"} for each in (vote, on_another_answer) if each["feedback"]]
    expected = expectation_of(recording_of(document))

    def meets_it(answer):
        service, kind = answer.split()
        document["report"]["service"] = document["report"]["suspects"][0]["service"] = service
        document["report"]["suspects"][0]["fault"]["kind"] = kind
        return expected.is_met_by(recording_of(document).report)

    answers = ("redis process.down", "redis cache.full", "shop code.errors", "shop process.down")
    assert set(filter(meets_it, answers)) == meet_it


async def test_a_labels_word_that_the_diagnosis_reads_is_kept_and_the_file_says_so():
    document = fixture("dry-pool")
    document["alerts"][0]["labels"] |= {"mood": "exhausted", "team": "quillfeather"}
    renamed = await with_names_replaced(recording_of(document))
    assert renamed.words_kept == ["exhausted"]
    assert renamed.holds.endswith("as the diagnosis reads them: exhausted.")
    assert b"quillfeather" not in written(renamed)
    assert (await replay(renamed)).kind == "resource.pool"


async def test_a_component_whose_name_the_diagnosis_reads_is_never_kept():
    recording = parsed(json.dumps(fixture("dry-pool")).replace("storefront", "exhausted").encode())
    with pytest.raises(Refused, match="comes out differently"):
        await with_names_replaced(recording)


def test_a_name_has_one_stand_in_however_it_is_written():
    text = "CartStore cart-db CART_URL cartoon 订单服务失败 192.168.7.1:80 ip-192-168-7-1 127.0.0.1 12:30:45 fd00::7"
    pseudonyms = Pseudonyms({"cart": "mivo", "订单": "teba"}, for_addresses(set(addresses_in(text))))
    assert pseudonyms(text) == (
        "MivoStore mivo-db MIVO_URL cartoon teba服务失败 10.100.100.100:80 ip-10-100-100-100 127.0.0.1 12:30:45"
        " 2001:db8::1001:0"
    )


@given(st.sets(st.text("abcdefghijklmnopqrstuvwxyz", min_size=3, max_size=12), max_size=40))
def test_stand_ins_are_new_and_distinct_and_keep_the_order(words):
    stand_ins = for_words(words, (), words)
    in_order = [stand_ins[word] for word in sorted(words)]
    assert in_order == sorted(set(in_order))
    assert words.isdisjoint(in_order)
