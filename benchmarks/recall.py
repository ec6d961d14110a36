"""How well and how fast notes are found with no language model.

    python benchmarks/recall.py DATA [--embeddings MODEL_FOLDER]

DATA holds `runbooks/*/*.md` and `runbooks-queries.json`, a list of {"query", "lang", "files"}. Any one of `files`
is a hit, and an empty list means that nothing should be recalled. The search was tuned on those, and on the
model-labelled ones in `recall-queries.json`. Those in `recall-held-out.json` give the fair figure, until someone
changes the search with them in view: then move them to the other file, and write new ones.
"""

import argparse
import asyncio
import json
import shutil
import statistics
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

import psutil
import structlog

from engine.memory.embeddings import Embeddings
from engine.memory.note import Note
from engine.memory.notebook import LOOK_SECONDS, Notebook
from engine.memory.recall import recall


def written(name):
    return json.loads(Path(__file__).with_name(name).read_text("utf-8"))


async def quality(notebook, queries):
    groups = {"held out": written("recall-held-out.json"), "in view": queries + written("recall-queries.json")}
    parts = {
        f"{name}, {group}": [query for query in chosen if query["lang"] == language]
        for group, chosen in groups.items()
        for language, name in (("en", "English"), ("zh", "Chinese"))
    }
    print("| Queries | Top-1 | Top-3 | Off-topic, nothing recalled |\n|---|---|---|---|")
    for part, chosen in parts.items():
        first, among, silent = [], [], []
        for query in chosen:
            hits = [Path(note.file).name in query["files"] for note in await recall(notebook, query["query"], None)]
            if query["files"]:
                first.append(any(hits[:1]))
                among.append(any(hits[:3]))
            else:
                silent.append(not hits)
        print(f"| {part} |", *(f"{sum(row)}/{len(row)} |" for row in (first, among, silent)))


async def speed(folder, runbooks, queries, size):
    for number, runbook in enumerate(islice(cycle(runbooks), size)):
        copy = folder / str(number // len(runbooks)) / runbook.name
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(runbook, copy)
    notebook, resident = Notebook(folder), psutil.Process().memory_info().rss
    _, loading = await timed(notebook.search("disk"))
    grown = psutil.Process().memory_info().rss - resident
    print(f"\n{size:,} notes: loaded in {loading / 1000:.1f} s of CPU, into {grown / 2**20:.0f} MiB")
    for name, pause, asked in (("back to back", 0, queries), ("that looks for edits", LOOK_SECONDS, queries[::3])):
        times = [await timed(notebook.search(query["query"]), after=pause) for query in asked]
        for clock, spent in zip(("elapsed", "CPU"), zip(*times, strict=True), strict=True):
            print(f"search {name}, {clock}: median {statistics.median(spent):.0f} ms, slowest {max(spent):.0f} ms")
    await notebook.save(Note(title="First", body="This one also writes MEMORY.md from nothing."))
    _, saving = await timed(notebook.save(Note(title="Second", body="The disk was full.")))
    _, searching = await timed(notebook.search("disk"))
    print(f"save, CPU: {saving:.0f} ms; the first search after it: {searching:.0f} ms")


async def cost_of_meaning(notebook, queries):
    resident = psutil.Process().memory_info().rss
    _, reading = await timed(notebook.search("disk"))
    grown = psutil.Process().memory_info().rss - resident
    print(f"The model and {len(await notebook.all())} notes: {reading / 1000:.1f} s of CPU, {grown / 2**20:.0f} MiB")
    spent = [(await timed(notebook.search(query["query"])))[1] for query in queries]
    print(f"search, CPU: median {statistics.median(spent):.0f} ms, slowest {max(spent):.0f} ms\n")


async def timed(work, after=0):
    await asyncio.sleep(after)
    wall, cpu = time.perf_counter(), time.process_time()
    await work
    return (time.perf_counter() - wall) * 1000, (time.process_time() - cpu) * 1000


async def main(data, size, model):
    queries = json.loads((data / "runbooks-queries.json").read_text("utf-8"))
    runbooks = sorted(data.glob("runbooks/*/*.md"))
    with tempfile.TemporaryDirectory() as scratch:
        for group in {runbook.parent for runbook in runbooks}:
            shutil.copytree(group, Path(scratch, "few", group.name))
        if model:
            notebook = Notebook(Path(scratch, "few"), embeddings=Embeddings(model, Path(scratch, "vectors"), 3600))
            await cost_of_meaning(notebook, queries)
            await quality(notebook, queries)
        else:
            await quality(Notebook(Path(scratch, "few")), queries)
            await speed(Path(scratch, "many"), runbooks, queries, size)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--notes", type=int, default=10_000, help="the size of the notebook that is timed")
    parser.add_argument("--embeddings", type=Path, help="search by meaning too, with the model in this folder")
    options = parser.parse_args()
    structlog.configure(logger_factory=structlog.ReturnLoggerFactory())
    asyncio.run(main(options.data, options.notes, options.embeddings))
