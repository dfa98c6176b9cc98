"""Plans, links, names and tallies, as people really save them."""

import datetime
import re
import zipfile
from pathlib import Path

import networkx as nx
import pytest
from openpyxl import Workbook
from pytest import approx

import riddlewalk
from in_process import game, load, publish
from riddlewalk import RiddlewalkError
from riddlewalk.errors import collected_notes
from riddlewalk.pipeline.plan import Plan

pytestmark = pytest.mark.usefixtures("here")

PLAN = ",,Teacher,,\nAlder,Birch,,Cedar,Elm\nFir,,,Hazel,Holly\nLarch,Maple,,Oak,Pine\n"
LINKS = "Teacher,Ash\nAsh,Birch\nBirch,Teacher\nBirch,Elm\n"
ROSTER = "name,group,helper\nTeacher,,\nAsh,A,FALSE\nBirch,A,TRUE\nCedar,B,FALSE"


def read(text, key="seating", name="class.csv", encoding="utf-8", **keys):
    Path(name).write_bytes(text if isinstance(text, bytes) else text.encode(encoding))
    return game("hot_potato", **{key: name}, **keys)


def workbook(rows, *more_sheets, name="class.xlsx"):
    book = Workbook()
    for index, each in enumerate([rows, *more_sheets]):
        sheet = book.create_sheet() if index else book.active
        for row in each:
            sheet.append(row)
    book.save(name)
    return book


def cells(text):
    return [[cell or None for cell in line.split(",")] for line in text.splitlines()]


def edged(top, left):
    lines = [f"{left.format(n)},{line}" for n, line in enumerate(PLAN.splitlines(), 1)]
    return "\n".join([top, *lines])


def edited(old, new, name="class.xlsx"):
    """Changes a workbook's XML to what another program would have saved."""
    with zipfile.ZipFile(name) as archive:
        parts = {part: archive.read(part) for part in archive.namelist()}
    assert any(re.search(old, data) for data in parts.values())
    with zipfile.ZipFile(name, "w") as archive:
        for part, data in parts.items():
            archive.writestr(part, re.sub(old, new, data))


def neighbours(potato, name):
    names = potato.classroom.names
    return {
        names[sum(link) - names.index(name)]
        for link in potato.room.links
        if names.index(name) in link
    }


def test_who_passes_to_whom_and_who_wins():
    potato = read(PLAN)
    assert neighbours(potato, "Fir") == {"Alder", "Larch", "Hazel"}
    assert neighbours(potato, "Teacher") == {"Birch", "Cedar"}
    for count, chances, mean in [
        (4, {"Pine": 0.213336839, "Cedar": 0.015087632}, 35.146455674),
        (8, {"Larch": 0.291414748}, 32.447413191),
    ]:
        tables = riddlewalk.exact("hot_potato", seating=Path("class.csv"), neighbours=count)
        found = tables["win_probability"].set_index("name").exact
        assert dict(found[list(chances)]) == approx(chances, abs=1e-9)
        assert tables["summary"].exact_mean_passes[0] == approx(mean, abs=1e-9)
        assert f"Of 11 students, {found.idxmax()} (seat" in tables["summary"].answer[0]


@pytest.mark.parametrize(
    "text",
    [
        PLAN.replace(",", ";"),
        PLAN.replace(",", "\t"),
        PLAN.replace(",", " , "),
        PLAN.replace(",", ",\t"),
        PLAN.replace("\n", "\r\n"),
        PLAN.replace("\n", "\r"),
        PLAN.replace("\n", "\r\r\n"),
        PLAN.replace("Teacher,,", "Teacher").strip(),
        PLAN.replace("Oak", '"Oak\N{NO-BREAK SPACE}"'),
        PLAN.replace("Fir,,", "Fir,-,"),
        ",,,,\n\n" + "".join(f",,{line},,\n" for line in PLAN.splitlines()) + "\n,,\n",
        PLAN.replace("Teacher", "Teacher's desk"),
        PLAN.replace("Teacher", "The Teacher\N{RIGHT SINGLE QUOTATION MARK}s Table"),
        PLAN.replace("Teacher", "Teacher (Ms Yew)"),
        "Year 9 Biology\n\n" + PLAN.replace("Teacher", "Ms Yew (Teacher)"),
        "sep=;\n" + PLAN.replace(",", ";"),
        "Seating plan,,,,\n,,,,\n" + PLAN,
        "Room 4; spring term\nAs of May\n\n" + PLAN,
        "Class 4B,,Room 12\n\nSeating plan\n\n" + PLAN,
        PLAN.replace("Fir,,", "Fir,(absent),( ill (flu) )") + "(Yew)",
        "Column 1,Column 2,Column 3,Column 4,Column 5\n" + PLAN,
        "Period 3\nTable 1,,,Table 2\n" + PLAN,
        "A,B,C,D,E\n" + PLAN,
        "Our class\n\n1,2,3,4,5\n" + PLAN,
        PLAN + "Seat 1,Seat 2,,Seat 3,Seat 4",
        edged("", "Row {}"),
        "Class 4B\n\n" + edged("", "Row {}"),
        edged("Row / Seat,Seat 1,Seat 2,Seat 3,Seat 4,Seat 5", "Row {}"),
        edged(",0,1,2,3,4", "{}"),
        edged("row,A,B,C,D,E", "{}"),
        edged(",Platz 1,Platz 2,Platz 3,Platz 4,Platz 5", "Reihe {}"),
    ],
    ids=repr,
)
def test_a_plan_however_it_is_typed(text):
    assert read(text) == read(PLAN)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_plan_in_any_encoding(encoding):
    text = PLAN.replace("Oak", "Chêne").replace(",", "\t")
    assert read(text, name="class.txt", encoding=encoding) == read(text)
    assert "Chêne" in read(text).classroom.names


@pytest.mark.parametrize(
    ("text", "students", "name", "chance"),
    [
        (
            "Column 1,Column 2,Column 3,Column 4\nTeacher,Ash,Birch,Cedar\nElm,Fir,Hazel,Holly",
            7,
            "Holly",
            0.293830,
        ),
        (
            ",Seat 1,Seat 2,Seat 3\nRow 1,Teacher,Ash,Birch\nRow 2,Cedar,Elm,Fir",
            5,
            "Fir",
            361 / 1144,
        ),
    ],
)
def test_headings_do_not_play(text, students, name, chance):
    assert read(text).room.students == students
    table = riddlewalk.exact("hot_potato", seating="class.csv")["win_probability"]
    assert table.set_index("name").exact[name] == approx(chance, abs=1e-6)


@pytest.mark.parametrize(
    "text",
    [
        "Teacher,A2,A3\nB1,B2,B3",
        "A1,A2,A3\nB1,B2,B3\nTeacher",
        "1,2,3\n4,5,6\nTeacher",
        "Teacher\n1,2,3",
        "1,Teacher,4\n2,,5\n3,,6",
        "A,B,C\nD,E,Teacher",
        "Teacher\nSeat 1,Seat 2\nSeat 3,Seat 4",
        "Teacher\nSeat 1,Seat 2\nSeat 3,Ash",
        "Red 1,Red 2\nBlue 1,Blue 2\nTeacher",
        "Teacher,Ash (A),(a) Elm (b)",
    ],
    ids=repr,
)
def test_seats_that_are_called_by_numbers_or_letters_stay(text):
    assert set(read(text).classroom.names) == set(re.split("[,\n]+", text))


def test_short_ascii_and_utf_8_files_are_read_as_they_are():
    assert read("A.J.\r\nT.J.\r\n", "names").classroom.names[1:] == ("A.J.", "T.J.")
    assert read("A.J.\r\nT.J.", "names").classroom.names[1:] == ("A.J.", "T.J.")
    assert read("Teacher,✓\n✓,✓\n").classroom.names[1:] == ("✓",) * 3
    assert read("a→b\nb→c\n", "links", teacher="a") == read("a,b\nb,c", "links", teacher="a")


def test_a_sheet_is_chosen_by_name_or_number():
    book = workbook([["Teacher", "Yew"]], [["Teacher", "Oak"]], cells(PLAN), [["Name"], ["Ash"]])
    for sheet, title in zip(book.worksheets, ["3", "Old", "Class 4B", "List"], strict=True):
        sheet.title = title
    book["Old"].sheet_state = "hidden"
    book.save("class.xlsx")
    for sheet in ("class 4b", 2):
        assert game("hot_potato", seating="class.xlsx", sheet=sheet) == read(PLAN)
    assert game("hot_potato", seating="class.xlsx", sheet=3).classroom.names[1] == "Yew"
    assert game("hot_potato", names="class.xlsx", sheet="list").classroom.names[1] == "Ash"
    for sheet in ("4C", 0, 4):
        with pytest.raises(RiddlewalkError, match=r"no sheet.*`3`, `Class 4B` and `List`"):
            game("hot_potato", seating="class.xlsx", sheet=sheet)


def test_hidden_rows_and_columns_close_up():
    rows = [[*row[:1], "Old", "Older", *row[1:]] for row in cells(PLAN)]
    book = workbook([*rows[:2], ["Left", "in", "May"], *rows[2:]])
    book.active.row_dimensions[3].hidden = True
    book.active.column_dimensions.group("B", "C", hidden=True)
    book.save("class.xlsx")
    with collected_notes() as notes:
        assert game("hot_potato", seating="class.xlsx", reach=1) == read(PLAN, reach=1)
    assert any("hidden (B1, C1, " in text for text in notes)
    book.active["G5"] = "teacher"
    book.save("class.xlsx")
    with pytest.raises(RiddlewalkError, match="cells E1 and G5"):
        game("hot_potato", seating="class.xlsx")


def test_a_merged_cell_is_one_desk_and_hides_what_was_under_it():
    workbook(cells("[Board]\nTeacher,Unseen\nAsh,Birch,Cedar,Elm"))
    ranges = b'<mergeCells><mergeCell ref="A1:D1"/><mergeCell ref="A2:C2"/></mergeCells>'
    edited(b"</sheetData>", b"</sheetData>" + ranges)
    potato = game("hot_potato", seating="class.xlsx")
    assert neighbours(potato, "Teacher") == {"Ash", "Birch", "Cedar"}
    assert potato.room.students == 4 and potato.classroom.merged == ((0, 1, 3),)
    assert potato.classroom.labels == (("Board", 0, 0, 1, 4),)


@pytest.mark.parametrize("titles", [["Biology"], ["Class 4B"], ["Biology", "Spring term"]])
def test_a_title_that_is_merged_across_the_plan_needs_no_empty_row(titles):
    book = workbook([*([title] for title in titles), *cells(PLAN)])
    for row in range(1, len(titles) + 1):
        book.active.merge_cells(f"A{row}:E{row}")
    book.save("class.xlsx")
    with collected_notes() as notes:
        assert game("hot_potato", seating="class.xlsx") == read(PLAN)
    assert any("skipped A1" in text for text in notes)


def test_a_merged_cell_on_top_is_a_desk_if_it_is_the_teachers_and_a_title_in_a_list():
    for top, last, rows, key, students in [
        ("Teacher", "C", "Yew,Ash,Elm", "seating", 3),
        ("Biology", "C", "Ash\nElm", "names", 2),
    ]:
        book = workbook([[top], *cells(rows)])
        book.active.merge_cells(f"A1:{last}1")
        book.save("class.xlsx")
        assert game("hot_potato", **{key: "class.xlsx"}).room.students == students


def test_formulas_that_were_never_calculated_are_refused():
    workbook([["Teacher", "Ash", "=List!A1"]])
    edited(rb"</f><v ?/?>(</v>)?", b"</f><v>0</v>")
    for key in ("seating", "names", "links", "tallies"):
        with pytest.raises(RiddlewalkError, match=r"cell C1 has no value\. Open.*save it"):
            game("hot_potato", **{key: "class.xlsx"})
    edited(b"<v>0</v>", b"<v>7</v>")
    assert game("hot_potato", seating="class.xlsx").classroom.names[2] == "7"


def test_tallies_may_be_a_sheet_of_the_plans_workbook():
    book = workbook(cells(PLAN), [["Teacher", "Yew"]], [["Alder", 2]])
    keys = {"seating": "class.xlsx", "sheet": 1, "tallies": "class.xlsx"}
    with pytest.raises(RiddlewalkError, match="Call the one that you need `Tallies`"):
        game("hot_potato", **keys)
    book.worksheets[2].title = "tallies"
    book.save("class.xlsx")
    assert game("hot_potato", **keys) == read(PLAN, tallies={"Alder": 2})


def test_workbooks_as_other_programs_save_them():
    workbook([["Teacher", "Ash_x000D_\nLee", "=Z9", "=Z8", "=Z7"]])
    edited(rb"<f>Z9</f><v ?/?>(</v>)?", b"<f>Z9</f><v>0</v>")
    edited(b' fullCalcOnLoad="1"', b"")
    edited(rb'r="D1"', b'r="D1" t="str"')
    edited(b"schemas.openxmlformats.org/spreadsheetml/2006", b"purl.oclc.org/ooxml/spreadsheetml")
    edited(b"schemas.openxmlformats.org/officeDocument/2006", b"purl.oclc.org/ooxml/officeDocument")
    assert game("hot_potato", seating="class.xlsx").classroom.names == ("Teacher", "Ash Lee")


def test_a_huge_workbook_is_refused_before_its_cells_are_parsed():
    workbook([["Teacher"]])
    edited(b"</sheetData>", b"<c><v>not even a number</v></c>" * 202_499 + b"</sheetData>")
    with pytest.raises(RiddlewalkError, match="about 202,500 filled cells"):
        game("hot_potato", seating="class.xlsx")


def test_a_workbook_is_the_same_room():
    book = workbook(
        [["Our class"], [], *([None, None, *row] for row in cells(PLAN))], [], [["notes"]]
    )
    book.worksheets[2].sheet_state = "hidden"
    book.save("class.xlsx")
    assert game("hot_potato", seating="class.xlsx") == read(PLAN)


def test_names_are_kept_as_they_look():
    names = ("Teacher", "NA", "007", "1", "null", "Ash", "Ash", "Oak, Red")
    assert read('Teacher,NA,007,1\nnull,Ash,Ash,"Oak, Red"').classroom.names == names
    assert read("Teacher;NA;007;1\nnull;Ash;Ash;Oak, Red").classroom.names == names
    book = workbook([["Teacher", "NA", 7, 1.0], [0, True, datetime.date(2020, 5, 1), " Oak\n Red"]])
    book.active["C1"].number_format = "000"
    book.save("class.xlsx")
    assert game("hot_potato", seating="class.xlsx", students=7).classroom.names[2:] == (
        "007",
        "1",
        "0",
        "TRUE",
        "2020-05-01",
        "Oak Red",
    )


def test_the_run_says_whom_it_seated():
    with collected_notes() as notes:
        read(PLAN)
    assert list(notes) == [
        "class.csv: read the teacher and 11 students: Alder, Birch, Cedar, Elm, …, Pine."
    ]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (PLAN.replace("Teacher", "Miss Yew"), "nobody is called `teacher`.*Miss Yew"),
        (PLAN.replace("Pine", "TEACHER"), "cells C1 and E4"),
        ("[Teacher],Ash", "without brackets"),
        ("Teacher's aide,Ash", "nobody is called `teacher`"),
        ("[Door],(absent)", "nobody is called"),
        (ROSTER, "is a list of the class.*`name` in cell A1.*`names`"),
        (ROSTER.split("\n", 1)[1], "is a list of the class.*`FALSE` in cell C2"),
        ("Class 4B\n\nFirst name,Last name\nTeacher\nAl,Ash", "is a list of the class"),
        ("| Teacher | Ash |\n|---|:-:|\n| Elm | Fir |", "is a Markdown table"),
        ("Teacher", "has 0 students"),
        ("Teacher Ash Elm\nFir Oak Yew", "only spaces"),
        (PLAN.replace("Birch", '"Birch'), "line 2: a cell does not end"),
        (PLAN.replace("Oak", "O" * 61), "cell D4 is too long"),
        (" ,\n,", "is empty"),
        (b"\xd0\xcf\x11\xe0" + bytes(900), "Save it again"),
        (b"PK\x03\x04 cut short", "damaged"),
        pytest.param("Teacher\n" + "a,b\n" * 5001, "to 10,000", id="many desks"),
        pytest.param("a," * 6_000_000, "limit is 10 MB", id="many bytes"),
    ],
)
def test_a_plan_that_cannot_be_used_names_the_cause(text, words):
    with pytest.raises(RiddlewalkError, match=f"class.csv.*{words}"):
        read(text)


def test_a_workbook_that_cannot_be_used_names_the_cause():
    for sheets, words in [
        ([cells(PLAN), [["Ash"]]], "several filled sheets: `Sheet` and `Sheet1`"),
        ([[["Teacher", "=A1"]]], "formula in cell B1"),
    ]:
        workbook(*sheets)
        with pytest.raises(RiddlewalkError, match=words):
            game("hot_potato", seating="class.xlsx")
    with zipfile.ZipFile("class.xlsx", "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("padding", bytes(30_000_000))
    with pytest.raises(RiddlewalkError, match="too large"):
        game("hot_potato", seating="class.xlsx")


@pytest.mark.parametrize(
    "text",
    [
        LINKS.replace(",", " "),
        LINKS.replace(",", "\t"),
        LINKS.replace(",", " - "),
        LINKS.replace(",", " → "),
        LINKS.replace(",", "→"),
        LINKS.replace(",", " ").replace("\n", " {}\n"),
        "from,to\n" + LINKS,
        "Student 1;Student 2\n" + LINKS.replace(",", ";"),
        "# who sits by whom, roughly\n"
        + LINKS.replace(",", "  ").replace("Elm", "Elm # by the door"),
        "Our class\n\n" + LINKS,
        LINKS + "ash,teacher\n\nElm,Birch",
        "% sym unweighted\n% 4 4 4\n" + LINKS.replace(",", " ").replace("\n", " 1\n"),
        "Source,Target,Type,weight\n" + LINKS.replace("\n", ",Undirected,1.0\n"),
        "Source,Target,Type,Id,Label,Weight\n"
        + "".join(f"{line},Undirected,{n},,1\n" for n, line in enumerate(LINKS.split())),
        ",source,target\n" + "".join(f"{n},{line}\n" for n, line in enumerate(LINKS.split())),
        "Id,From,To\n" + "".join(f"{n},{line}\n" for n, line in enumerate(LINKS.split(), 1)),
        LINKS.replace(",", " ").replace("\n", " {'weight': 1, 'kind': 'desk'}\n"),
        "Our class\n\nName,Neighbour\n" + LINKS,
        "Our class\n\nfrom to\n" + LINKS.replace(",", " "),
        "#Oak,Yew\n" + LINKS,
    ],
    ids=repr,
)
def test_links_however_they_are_typed(text):
    assert read(text, "links") == read(LINKS, "links")


@pytest.mark.parametrize(
    ("text", "teacher", "chances"),
    [
        (
            "Teacher Ash\n#maths Teacher\nAsh Birch\nBirch #maths\n#maths Ash",
            "teacher",
            {"Ash": 1 / 5, "#maths": 1 / 5, "Birch": 3 / 5},
        ),
        ("id1,id2\n1,2\n2,3\n3,4\n1,3", 1, {"2": 1 / 5, "3": 0, "4": 4 / 5}),
    ],
)
def test_links_with_a_hash_in_a_name_or_an_unknown_heading(text, teacher, chances):
    Path("links.txt").write_text(text)
    table = riddlewalk.exact("hot_potato", links="links.txt", teacher=teacher)["win_probability"]
    assert dict(table.set_index("name").exact) == approx(chances)


def test_a_graphs_weights_must_be_equal():
    graph = nx.Graph(cells(LINKS))
    nx.set_edge_attributes(graph, 2.5, "weight")
    assert game("hot_potato", seating=graph) == read(LINKS, "links")
    graph.edges["Ash", "Birch"]["weight"] = 1
    for uneven in (graph, nx.MultiGraph([*cells(LINKS), ["Ash", "Birch"]])):
        with pytest.raises(RiddlewalkError, match=r"seating: .*weights"):
            game("hot_potato", seating=uneven)
    assert game("hot_potato", seating=nx.grid_2d_graph(2, 2), teacher="(0, 0)").room.students == 3


def test_a_file_pairs_and_a_graph_give_one_room_with_the_counts_of_its_numbers():
    pairs = cells(LINKS)
    assert (
        read(LINKS, "links")
        == game("hot_potato", seating=pairs)
        == game("hot_potato", seating=nx.Graph(pairs))
    )
    named, numbered = (
        riddlewalk.simulate("hot_potato", seating=s, trials=99)["win_probability"]
        for s in (pairs, [[0, 1], [1, 2], [0, 2], [2, 3]])
    )
    assert named.wins.equals(numbered.wins) and list(named.name) == ["Ash", "Birch", "Elm"]
    assert numbered.name.isna().all()
    assert read("3 1\n1 2", "links", teacher=1).classroom.names == ("1", "3", "2")
    assert game("hot_potato", seating=nx.path_graph(3), teacher=0).classroom.names == (
        "0",
        "1",
        "2",
    )


@pytest.mark.parametrize(
    "text",
    [
        "Ash\nRed Oak\n007\n",
        "Name\r\n Ash\r\n\r\nRed  Oak\r\n007",
        "Ash,Red Oak,007",
        "Class 4B\n\nAsh,\nRed Oak,\n007,",
        "Last Name\nAsh\nRed Oak\n(left in May)\n007",
        "Class 4B\nStudent's name:\nAsh\nRed Oak\n007\nTotal: 3",
        "Student\n\n    Points Possible\nAsh\nRed Oak\n007",
        "Student,ID,Quiz\n,,Manual\nPoints Possible,,9\nAsh,4,1\nRed Oak,7,\n007,9,2\n"
        '"Student, Test",1',
        "#,Name,Role\n1,Teacher,Teacher\n2,Ash,Student\n3,Red Oak,Student\n4,007,Student",
        "Class:;4B\nLast name;first_name;Parent name\nAsh;;Yew\nOak;Red;Fir\n;007;",
        "Student,Surname,Forename\n17,Ash,\n4,Oak,Red\n9,007,",
        "1,Ash\n2,Red Oak\n3,007",
        *(
            f"{heading}\nAsh\nRed Oak\n007"
            for heading in [
                "Élève",
                "ELEVES",
                "Alumno",
                "Alumno/a",
                "Schüler",
                "Schüler*innen",
                "Naam",
                "姓名",
                "学生姓名",
                "Nom",
                "Vorname",
                "ФИО",
                "Nom de l'élève",
                "Nombre del alumno",
                "Nombre y apellidos",
                "Nom Prénom",
                "Élèves\nNom",
            ]
        ),
        "Nr;Voornaam;Achternaam\n5;Ash;\n2;Red;Oak\n3;007;",
        "Élève,Classe\nAsh,4B\nRed Oak,4B\n007,4B",
        "#,Name\n5,Ash\n2,Red Oak\n3,007",
    ],
    ids=repr,
)
def test_names_set_the_size_of_the_class(text):
    assert read(text, "names") == game("hot_potato", names=["Ash", "Red Oak", "007"])
    assert read(text, "names").room == game("hot_potato", students=3).room


def test_a_comma_in_a_text_file_is_part_of_a_name_unless_there_are_headings():
    assert read("Oak, Red\nAsh, Al", "names", "a.txt").classroom.names[1:] == (
        "Oak, Red",
        "Ash, Al",
    )
    assert read("Id\tName\n7\tOak, Red", "names", "a.txt").classroom.names[1:] == ("Oak, Red",)
    gradebook = 'Student\n\nPoints Possible\n"Ash, Al"\n"Birch, Bo"\n"Cedar, Cy"'
    assert read(gradebook, "names").room.students == 3


@pytest.mark.parametrize(
    "text",
    [
        "Red Oak,3\n1,2",
        "name;wins\nAsh;2\nred oak;3\nElm;\nTotal;5",
        "Ash 2\nRed Oak: 3",
        "Our games\n\nname wins\nAsh 2\nRed Oak = 3\nTotal: 5",
        "Ash,2,lucky\nRed Oak,3,\nElm,,away\nTotal,,",
        "Ash,2,40%\nRed Oak,3,60%\n,5,100%",
        "Name,Age,Games won\nAsh,9,2\nRed Oak,8,3\nElm,9,\nTOTAL,,5",
        "Red Oak\nAsh\nred oak\nAsh\nRed Oak",
        "Our games\n\nWinner\nRed Oak\nAsh\nRed Oak\nAsh\nRed Oak",
        "Game,Winner\n1,Red Oak\n2,Ash\n3,Red Oak\n4,Ash\n5,Red Oak",
        "Winner,Game,Notes\nRed Oak,1,\nAsh,2,close\nRed Oak,3,\nAsh,4,\nRed Oak,5,",
        "Game,Seat\n1,2\n2,1\n3,2\n4,1\n5,2",
        "Game,Winner,Throws\n1,2,9\n2,1,7\n3,2,12\n4,1,3\n5,2,8\nTotal,5",
        "2\n1\n2\n1\n2",
        "seat 2\nseat 1\nseat 2\nseat 1\nseat 2",
        "Red Oak\n\nAsh\nRed Oak\nAsh\nRed Oak",
        "Seat,Wins\n1,2\n2,3",
        "Wins,Name\n2,Ash\n3,Red Oak",
        "Ash (new),2\nRed Oak,3",
        "Winner,Wins\nAsh,2\nRed Oak,3",
        "Winner\nAsh 2\nRed Oak 3",
        "Last name,First name,Group,Wins\nAsh,,A,2\nOak,Red,B,3",
    ],
    ids=repr,
)
def test_tallies_by_name_or_seat(text):
    keys = {"names": ["Ash", "Red Oak", "Elm"]}
    assert read(text, "tallies", **keys).classroom.tallies == (0, 2, 3, 0)
    assert game("hot_potato", tallies={"Red Oak": 3, 1: 2}, **keys).classroom.tallies == (
        0,
        2,
        3,
        0,
    )


@pytest.mark.parametrize(
    ("text", "keys", "words"),
    [
        (LINKS + "Red Oak Elm", {"links": "f.csv"}, "line 5: .*Elm"),
        (LINKS + "Oak,Ash,Elm", {"links": "f.csv"}, "line 5: .*Elm"),
        ("Teacher,Ash,1\nAsh,Elm,2", {"links": "f.csv"}, "line 2: has `2` in column 3.*weights"),
        ("1 2 {'weight': 1}\n2 3 {'weight': 4}", {"links": "f.csv"}, "line 2: .*weights"),
        ("%%MatrixMarket matrix\n3 3 2\n2 1\n3 2", {"links": "f.csv"}, "Matrix Market"),
        ("Source,Target,Type\nTeacher,Ash,Directed", {"links": "f.csv"}, "line 2: .*directed"),
        ("% asym unweighted\n1 2\n2 3", {"links": "f.csv", "teacher": 1}, "directed"),
        ("Ash,Al\nOak,Red", {"names": "f.csv"}, "Head the column of names"),
        ("Name,Name,Age\nAsh,Al,9", {"names": "f.csv"}, "A1 and `Name` in cell B1"),
        ("Name,Wins\n,2\n,1", {"tallies": "f.csv"}, "line 2: .*not a name"),
        *(
            (text.replace("/", "\n"), {"names": "Ann,Bob,Cy", "tallies": "f.csv"}, words)
            for text, words in [
                ("Ann,II/Bob,1", "line 1: Ann: II"),
                ("Ann,Bob,Cy/2,1,0", "line 1|`Wins`"),
                ("Name,Mon,Tue/Ann,1,2/Bob,0,1", "`Wins`"),
                ("Name,Wins Mon,Wins Tue/Ann,1,2/Bob,0,1", "`Wins`"),
                ("Ann,1,2/Bob,0,1", "`Wins`"),
                ("Name,Wins/Ann,2,Bob,1", "line 2: "),
                ("Game,Winner/1,Ann/2,Bob,Cy", "line 3: "),
                ("3,2", "`Winner`"),
                ("3,2,3", "`Winner`"),
                ("Ann,Bob", "`Winner`"),
                ("Ann,Bob,Ann", "`Winner`"),
                ("2,Ann,3/1,Bob,2", "`Winner`"),
                ("Name Passes/Ann 12/Bob 20", "line 1"),
                ("Ann,1,Bob,2", "`Wins`"),
                ("Name,Marks/Ann,many/Bob,few", "`Wins`"),
                ("Name,Losses/Ann,2/Bob,1", "`Wins`"),
                ("Winner,Throws/Ann,20/Bob,13", "`Wins`"),
                ("1,3/2,1/3,3", "`Winner`"),
                ("1,Ann/2,Bob", "`Winner`"),
                ("Ann,2/Bob/Cy,1", "line 2"),
                ("Ann/Bob,2/Cy,1", "line 1"),
                ("Ann,2/~~Bob~~,1", "line 2: .*struck"),
            ]
        ),
        ("Fir,Yew\n" + LINKS, {"links": "f.csv"}, "never reach Fir and Yew.*#"),
        ("Teacher,Ann (4B)\nTeacher,Ann (4C)", {"links": "f.csv"}, r"`Ann \(4C\)`"),
        ("Ash Yew\n" + LINKS, {"links": "f.csv"}, "line 1: "),
        ("Teacher,Ann\nAnn,Bob (absent)", {"links": "f.csv"}, "`absent`"),
        ("from,to,weight\nTeacher,Ann,1\nAnn,,1", {"links": "f.csv"}, "line 3: "),
        ("", {"seating": [["Teacher", "Ash"], ["Ash", "ash"]]}, "`Ash` to itself"),
        ("", {"seating": "grid 2x3", "teacher": 3}, "teacher: "),
        ("Ash,1\nTotal,2", {"names": "Ash,Elm", "tallies": "f.csv"}, "above it add up to 1"),
        (LINKS + "Elm,elm", {"links": "f.csv"}, "line 5: `Elm, elm`"),
        (LINKS + "Fir,Yew", {"links": "f.csv"}, "never reach Fir and Yew"),
        (LINKS, {"links": "f.csv", "seating": "line"}, "Remove one"),
        (LINKS, {"links": "g.csv"}, "links: there is no file g.csv"),
        (PLAN, {"seating": "f.csv", "students": 12}, "contradicts.*11 students"),
        (PLAN, {"seating": "f.csv", "names": "a,b"}, "names of its own"),
        (PLAN, {"names": "f.csv"}, "line 2: has more than one name"),
        ("", {"names": "a,b", "seating": "grid 2x2"}, "has 2 names, and .* seats 3 students"),
        ("", {"names": "a,b", "students": 3}, "students: 3 contradicts `names`"),
        ("Ahs,1", {"names": "Ash,Elm", "tallies": "f.csv"}, "line 1: Ahs.*`Ash`"),
        ("Ash,1\nElm,1.5", {"names": "Ash,Elm", "tallies": "f.csv"}, "line 2: .*number of wins"),
        ("", {"names": "Ash,Ash", "tallies": {"Ash": 1}}, r"`Ash \(A\)` or `Ash \(B\)`"),
        ("", {"tallies": {0: 1}}, "cannot win"),
        ("", {"tallies": {31: 1}}, "from 1 to 30"),
        ("", {"tallies": {1: 0}}, "add up to 0"),
        ("", {"seating": nx.DiGraph(cells(LINKS))}, "undirected"),
    ],
)
def test_what_does_not_fit_is_refused(text, keys, words):
    Path("f.csv").write_text(text)
    with pytest.raises(RiddlewalkError, match=words):
        game("hot_potato", **keys)


def test_a_file_is_looked_for_here_and_then_beside_the_config():
    (folder := Path("lessons")).mkdir()
    (folder / "mine.yaml").write_text(
        "games: []\nscenarios: [{name: a, game: hot_potato, seating: class.csv}]"
    )
    for place, text, students in ((folder, PLAN, 11), (Path(), "Teacher,Ash", 1)):
        (place / "class.csv").write_text(text)
        assert load([folder / "mine.yaml"])[0].points[0].run.game.room.students == students


def test_a_files_contents_decide_what_is_current():
    def keys(text, name="class.csv"):
        Path(name).write_text(text)
        plan = Plan(load([], ["games=hot_potato", f"seating={name}"]))
        return set(plan.computation.efforts), plan.tables[0].key

    work, tables = keys(PLAN)
    assert keys(PLAN.replace(",", ";"), "other.csv") == (work, tables)
    renamed, moved = keys(PLAN.replace("Oak", "Oaks")), keys(PLAN.replace("Fir,,", ",Fir,"))
    assert renamed[0] == work and renamed[1] != tables
    assert moved[0].isdisjoint(work) and moved[1] != tables


def test_a_tables_own_settings_give_the_class_again():
    Path("class.csv").write_text(PLAN.replace("Oak", "=1+1").replace("Fir", "2"))
    publish(
        "games=hot_potato",
        "seating=class.csv",
        "tallies={2: 1, Pine: 2}",
        "trials=50",
        "until=everyone",
    )
    stored = riddlewalk.read("results/hot_potato/default/tables/tallies.parquet")
    assert list(stored.name[stored.observed > 0]) == ["2", "Pine"]
    again = riddlewalk.simulate(**stored.attrs["points"][0]["settings"])
    assert (
        again["tallies"].to_json() == stored.to_json()
        and again["summary"].attrs["points"] == stored.attrs["points"]
    )
    assert ",'=1+1," in Path("results/hot_potato/default/tables/tallies.csv").read_text()
