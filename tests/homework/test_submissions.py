"""Every file handed in gets a row, and a file with no mark gets its own reason."""

import io
import re
from zipfile import ZIP_BZIP2, ZipFile

import nbformat
import pytest

from gru_lecture.homework import submissions
from gru_lecture.homework.problems import Problem
from gru_lecture.homework.recorder import PREFIX
from homework.handing_in import HEADER, moodle_zip, read_csv, save, worksheet_row
from support import write

pytestmark = pytest.mark.slow


def make_zip(files):
    return moodle_zip(io.BytesIO(), files).getvalue()


def make_bzip_zip(text):
    data = io.BytesIO()
    with ZipFile(data, "w", ZIP_BZIP2) as archive:
        archive.writestr("t.ipynb", text)
    return data.getvalue()


def make_locked_zip(text):
    """Set the flag that a password sets, in the zip's index."""
    data = bytearray(make_zip({"t.ipynb": text}))
    data[data.rindex(b"PK\1\2") + 8] |= 1
    return bytes(data)


def by_student(files):
    return {
        f"Nombre_{k}_assignsubmission_file/{name}": data for k, (name, data) in enumerate(files)
    }


@pytest.mark.parametrize("layout", ["moodle", "zip", "folder"])
def test_a_notebook_is_known_by_its_content(grade, solved, tmp_path, layout):
    names = ["tarea.json", "tarea.txt", "tarea", ".ipynb", ".tarea.ipynb", "TAREA.IPYNB.txt"]
    files = dict.fromkeys(names, solved) | {"bloc.txt": nbformat.writes(solved).encode("utf-16")}
    source = moodle_zip(
        tmp_path / "e.zip", by_student(files.items()) if layout == "moodle" else files
    )
    if layout == "folder":
        ZipFile(source).extractall(tmp_path / "e-notas")
        source = tmp_path / "e-notas"
    grade(source)
    assert [row["total"] for row in read_csv(tmp_path / "e-notas" / "notas.csv")] == ["8.0"] * 7


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
def test_a_zip_that_does_not_say_how_its_names_are_written(grade, tmp_path, encoding):
    name = "Begoña_1_assignsubmission_file/t".encode(encoding)
    (tmp_path / "e.zip").write_bytes(
        make_zip({"x" * len(name): ""}).replace(b"x" * len(name), name)
    )
    grade(tmp_path / "e.zip")
    assert read_csv(tmp_path / "e-notas" / "notas.csv")[0]["nombre"] == "Begoña"


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_two_entries_with_one_name_are_two_rows(grade, solved, tmp_path):
    with ZipFile(moodle_zip(tmp_path / "e.zip", {"t.ipynb": solved}), "a") as archive:
        archive.writestr("t.ipynb", "")
    grade(tmp_path / "e.zip")
    rows = read_csv(tmp_path / "e-notas" / "notas.csv")
    assert {row["archivo"]: row["total"] for row in rows} == {"t.ipynb": "8.0", "t.ipynb (2)": ""}


def test_each_file_with_no_mark_has_its_own_reason_and_costs_no_one_else(grade, solved, tmp_path):
    good = nbformat.writes(solved)
    bad = [
        ("long.ipynb", good + " " * 20_000_000, Problem.TOO_LARGE),
        ("deep.ipynb", "[" * 100_000, Problem.DAMAGED),
        ("list.ipynb", '{"cells": [[]]}', Problem.DAMAGED),
        ("cut.json", good[:-200], Problem.DAMAGED),
        ("r.ipynb", good.replace(PREFIX + "{", PREFIX + " " * 100_000 + "{", 1), Problem.EDITED),
        ("nan.ipynb", re.sub(r'(\\"time\\": )[\d.]+', r"\1NaN", good), Problem.EDITED),
        ("t.pdf", b"%PDF-1.7\n\xff", Problem.NO_NOTEBOOK),
        ("._t.ipynb", b"\0\5", Problem.NO_NOTEBOOK),
        ("empty.zip", make_zip({}), Problem.NO_NOTEBOOK),
        ("bzip.zip", make_bzip_zip(good), Problem.ODD_ZIP),
        ("locked.zip", make_locked_zip(good), Problem.LOCKED_ZIP),
        ("torn.zip", make_zip({"t.ipynb": good})[:-30], Problem.DAMAGED_ZIP),
        ("a.zip", make_zip({"t.ipynb": good, "zeros": bytes(100_000_001)}), Problem.HEAVY_ZIP),
        ("b.zip", make_zip({"t": good} | {f"{k}": "" for k in range(5000)}), Problem.CROWDED_ZIP),
        ("c.zip", make_zip({"deeper.zip": make_zip({"t.ipynb": good})}), Problem.NESTED_ZIP),
    ]
    files = by_student([("t.ipynb", good), *(case[:2] for case in bad)])
    report = grade(moodle_zip(tmp_path / "e.zip", files))
    first, *rows = read_csv(tmp_path / "e-notas" / "notas.csv")
    assert first["total"] == "8.0"
    assert [(row["total"], row["comentario"]) for row in rows] == [("", p.comment) for *_, p in bad]
    assert "Left blank, over 20 MB: 1\n" in report


def test_a_file_that_could_not_be_read_beside_a_notebook_is_flagged(grade, solved, tmp_path):
    save(tmp_path / "Nombre_1_assignsubmission_file" / "t.ipynb", solved)
    save(tmp_path / "Nombre_1_assignsubmission_file" / "final.ipynb", "{")
    grade(tmp_path)
    [row] = read_csv(tmp_path / "notas.csv")
    assert (row["total"], row["aviso"][-12:]) == ("8.0", "final.ipynb.")


def test_a_damaged_download_is_not_blamed_on_the_student(grade, solved, tmp_path):
    archive = moodle_zip(tmp_path / "e.zip", by_student([("t.ipynb", solved)] * 2))
    data = bytearray(archive.read_bytes())
    data[500] ^= 0xFF
    archive.write_bytes(data)
    write(tmp_path / "hoja.csv", HEADER + worksheet_row(0) + worksheet_row(1))
    report = grade(archive, "--worksheet", tmp_path / "hoja.csv")
    assert "damaged in your copy, so download it again: 1" in report
    damaged, whole = read_csv(tmp_path / "e-notas" / "notas-moodle.csv")
    assert (damaged["Calificación"], damaged["Comentarios de retroalimentación"]) == ("", "")
    assert whole["Calificación"] == "16,00"


def test_each_limit_of_the_class_zip_is_named(grade, tmp_path, monkeypatch):
    monkeypatch.setattr(submissions, "MAX_CLASS", 100)
    for data, why in [
        (make_zip({f"{k}": "" for k in range(5001)}), "over 5,000 files"),
        (make_zip({"t": "x" * 101}), "unpacks to over"),
        (make_locked_zip(""), "has a password"),
        (make_bzip_zip(""), "unusual way"),
    ]:
        (tmp_path / "e.zip").write_bytes(data)
        assert why in grade(tmp_path / "e.zip", fails=True)


def test_one_students_zip_in_the_folder_stops_no_other(grade, solved, tmp_path):
    for name, data in {
        "a": make_locked_zip(""),
        "b": make_zip({}),
        "c": make_zip({"t": solved}),
    }.items():
        (tmp_path / f"{name}.zip").write_bytes(data)
    grade(tmp_path)
    assert [row["total"] for row in read_csv(tmp_path / "notas.csv")] == ["", "", "8.0"]
