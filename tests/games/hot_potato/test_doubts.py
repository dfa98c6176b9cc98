"""Each cell of a plan or a list is skipped, seated or in doubt, and private text stays private."""

import re
from pathlib import Path

import pytest
from openpyxl import Workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

import riddlewalk
from in_process import game, load, publish
from riddlewalk import RiddlewalkError
from riddlewalk.errors import collected_notes

pytestmark = pytest.mark.usefixtures("here")

P = ",Teacher/Ann,Bob/Cy,Di"  # a slash starts a new row
LIST = "Ann/Bob/Cy/Di"
NAMES = [
    *["Hope", "Page", "Tom Board", "Ann Term", "Summer", "May", "Will", "Art", "Bin", "Sunday"],
    *["Lew Grade", "Rose Wall", "Tom French", "Do Thi An", "To Van Minh", "Nguyễn Thị Mỹ Hạnh"],
    *["María de los Ángeles García de la Cruz", "Mª José", "Ana de Souza e Silva", "Gal·la"],
    *["Jan van der Berg", "Aisha binti Omar", "Raj s/o Kumar", "Abd al-Rahman"],
    *["Siobhán Ní Bhriain", "Ben T."],
    *["D'Arcy O\N{RIGHT SINGLE QUOTATION MARK}Neil", "Ka\u02bbiulani", "Mary-Jane", "J.R."],
    *["Þórður", "Määttä", "Conceição", "Łukasz", "Šárka", "Çağla", "Zoë", "Иван Петров", "王小明"],
    *["さくら", "김민준", "محمد بن عبد الله", "שרה כהן", "प्रिया शर्मा", "สมชาย", "Henry Ford III"],
    *["Oak, Red", 'William "Bill" Li', "bob", "ann marie", "ANN LEE", "Emma 2", "NA", "007", "Jo"],
]  # fmt: skip


def read(text, key="seating", **keys):
    Path("class.csv").write_text(text.replace("/", "\n"))
    return game("hot_potato", **{key: "class.csv"}, **keys)


def refusal(read_it):
    """The words that the refusal gives to paste."""
    with pytest.raises(RiddlewalkError) as error:
        read_it()
    return dict(re.findall(r"\b(ignore|students)=(\S+)", str(error.value)))


@pytest.mark.parametrize(
    ("key", "text", "cells"),
    [
        ("seating", f"{P}//Keep Bob away from Di", "A5"),
        ("seating", f"{P}/Keep Bob Away From Di", "A4"),
        ("seating", f"{P}//Glasses", "A5"),
        ("seating", f"{P}//Updated,Monday", "A5,B5"),
        ("seating", f"{P}//Robins//Tuesday", "A5,A7"),
        ("seating", P.replace("Bob", "Bob,Zoë needs to be near the front (glasses)"), "C2"),
        ("seating", P.replace("Bob", "Bob,,Glasses"), "D2"),
        ("seating", ",Teacher,,Helpers/Ann,Bob,,Ann/Cy,Di,,Di", "D1,D2,D3"),
        ("seating", ",Teacher,,Absent/Ann,Bob,,Ed/Cy,Di,,Flo", "D2,D3"),
        ("seating", ",Teacher,Remarks/Ann,Bob,checked/Cy,Di,late", "C1,C2,C3"),
        ("seating", f"{P}//Notes/Bob/Di", "A5,A6,A7"),
        ("seating", ",Teacher/Ann,Bob,,Asthma/Cy,Di,,Hearing aid", "D2,D3"),
        ("seating", f"Robins/Tuesday/{P}", "A1,A2"),
        ("seating", f"Robins,,Class 4B//{P}", "A1,C1"),
        ("names", "Ann/Keep Ann near Cy/Bob/Cy/Name/Di", "A2,A5"),
        ("seating", ",,Teacher/Row 1,Ann,Bob/Row 2,Cy,Di//Updated Monday", "A5"),
        ("seating", f"Maths/{P}", "A1"),
        ("seating", f"Maths//{P}", "A1"),
        ("seating", f"Class 4B/{P}", "A1"),
        ("seating", f"Maths,,Mrs Li//{P}", "A1,C1"),
        ("seating", f"Ed//{P}", "A1"),
        ("seating", f"Class 4B//Ed//{P}", "A3"),
        ("seating", f"Tom Board,Ann Term//{P}", "A1,B1"),
        ("seating", f"A,B/Left,Right/{P}", "A2,B2"),
        ("seating", f"{P}/2,1", "A4,B4"),
        ("seating", f"{P}/x,?", "A4,B4"),
        ("seating", f"{P}/Ed (ill),Ed & Flo", "A4,B4"),
        ("seating", f"{P}/~~Ed~~,2024-05-01", "A4,B4"),
        ("names", f"Class 4B/{LIST}", "A1"),
        ("seating", f"{P}//Helpers/Ann,Bob", "A5,A6,B6"),
        ("seating", f"{P}//Ann,Di", "A5,B5"),
        ("seating", f"{P}//Absent/Ed,Flo", "A6,B6"),
        ("names", "Ann/#REF!/Bob/Cy/Di", "A2"),
        ("names", "Ann/x/Bob/Cy/Di", "A2"),
        ("names", f"4B/{LIST}", "A1"),
        ("names", f"Ed//{LIST}", "A1"),
        ("names", f"{LIST}//Tuesday", "A6"),
        ("names", f"{LIST}//Ed/Flo", "A6,A7"),
        ("names", f"Robins/Tuesday//{LIST}", "A1,A2"),
        ("names", f"Name/{LIST}//Ed/Flo", "A7,A8"),
        ("names", f"Ed,absent/{LIST}", "A1"),
        ("names", f"Name,Status/Ed,Absent/{LIST},present", "A2"),
        ("names", f"Name,Status/Ed,left/{LIST},new", "A2"),
        ("names", f"Absent?,Name/x,Ed/no,{LIST.replace('/', '/,')}", "B2"),
        ("names", f"Name,Present/Ed,/Flo,FALSE/{LIST.replace('/', ',yes/')},1", "A2,A3"),
        ("names", f"First name,Last name,Notes/Ed,Li,withdrawn/{LIST}", "A2:B2"),
        ("names", "Name/Ann/Bob/Name/Cy/Di", "A4"),
        ("names", "Boys/Ann/Bob/Girls/Cy/Di", "A1,A4"),
        ("names", "Ann/Bob,talks/Cy/Di", "B2"),
        ("names", "First name,Last name/Ann/Bob/First name,Last name/Cy/Di", "A4:B4"),
    ],
)
def test_one_refusal_gives_the_words_that_settle_every_doubt(key, text, cells):
    words = refusal(lambda: read(text, key))
    assert words["ignore"] == cells
    students = int(words["students"])
    assert read(text, key, students=students).room.students == students == 5 + cells.count(",")
    assert read(text, key, ignore=cells) == read(P if key == "seating" else LIST, key)
    assert refusal(lambda: read(text, key, students=students + 1)) == words


def test_one_word_above_a_list_of_full_names_is_in_doubt():
    names = "Ann Lee/Bob Ray/Cy Fox"
    assert refusal(lambda: read(f"Robins/{names}", "names")) == {"ignore": "A1", "students": "4"}
    assert read(f"Teacher/{names}", "names") == read(names, "names")


def test_a_roster_whose_columns_mark_no_absence_raises_no_doubt():
    rows = LIST.replace("/", ",Full-time,left,3,,no/")
    text = f"Name,Status,Hand,Days absent,Present,Absent/{rows}"
    assert read(text, "names") == read(LIST, "names")


def test_a_first_name_that_alone_is_bold_may_be_a_title():
    book = Workbook()
    for name in ["Robins", *LIST.split("/")]:
        book.active.append([name])
    book.active["A1"].font = Font(bold=True)
    book.save("class.xlsx")
    assert refusal(lambda: game("hot_potato", names="class.xlsx"))["ignore"] == "A1"


def test_a_label_or_an_empty_desk_casts_no_doubt_on_a_block_of_students():
    assert read(f"{P}//absent,Ed/Flo,Gus").room.students == 7
    assert refusal(lambda: read(f"{P}//Notes,Ed,Flo/,Gus,Hal"))["ignore"] == "A5"


def test_a_list_may_be_double_spaced_or_in_groups():
    for text in ("Ann//Bob//Cy//Di", "Name/Ann//Bob//Cy//Di", "Ann/Bob//Cy/Di"):
        assert read(text, "names") == read(LIST, "names")


def test_a_comment_in_a_list_is_no_gap():
    for comment in ("# Ed has left", "#Ed"):
        assert read(f"Ann/{comment}/Bob/Cy/Di", "names") == read(LIST, "names")


def test_some_cells_may_be_ignored_and_the_others_seated():
    text = f"Ed//{P}//Keep Bob away from Di"
    assert refusal(lambda: read(text, ignore="a7")) == {"ignore": "A7,A1", "students": "5"}
    assert read(text, ignore=["A6:C9"], students=5).classroom.names[1] == "Ed"
    assert read(P, ignore="B2") == read(P.replace("Bob", ""))
    with pytest.raises(RiddlewalkError, match="ignore: "):
        read(P, ignore="Bob")


def test_an_ignored_note_casts_no_doubt_on_the_student_beside_it():
    text = "Maths/Teacher,Ann,,Bob/Cy,Di,,Keep Bob near Di/Ed,,,Flo"
    assert refusal(lambda: read(text))["ignore"] == "A1,D3"
    assert read(text, ignore="A1,D3").classroom.names[1:] == ("Ann", "Bob", "Cy", "Di", "Ed", "Flo")


def test_only_a_class_size_that_the_user_wrote_settles_a_doubt():
    Path("class.csv").write_text("Teacher\n" + "Ash,Elm,Oak\n" * 9 + "Fir,Yew,Keep Ash near Elm")
    shipped, typed = Path(__file__).parents[3] / "config/config.yaml", ["seating=class.csv"]
    assert refusal(lambda: load([shipped], typed))["students"] == "30"
    assert load([shipped], [*typed, "students=30"])[0].points[0].run.game.room.students == 30


@pytest.mark.parametrize(
    "text",
    [
        *(
            P.replace("Bob", f"Bob,{word}")
            for word in ("Door", "Whiteboard", "FRONT", "aisle", "empty", "spare", "absent", "Sink")
        ),
        P.replace("Bob", "Bob (new),Ed (absent),(Flo)"),
        P.replace("Bob", "(keep away from Di) Bob (left-handed)"),
        f"```csv/{P}/```",
        f"A,B/1,2/{P}",
        f"Do not seat Bob by Di//{P}",
        f"Mrs Li's class,,Room 12//Front of the room/{P}",
    ],
)
def test_what_is_surely_no_student_is_skipped(text):
    assert read(text) == read(P)


def test_one_line_gives_the_skipped_cells_and_not_their_text():
    with collected_notes() as notes:
        read(f"Class 4B//{P}/Door,-,(Ed)")
    assert [text for text in notes if "skipped" in text] == [
        "class.csv: skipped A1, A6, B6 and C6."
    ]
    assert not any(notes.values())


@pytest.mark.parametrize(
    "text",
    [
        "Teacher//Ann,Bob,,Cy//Di,Ed,,Flo",
        "Ann,Bob,,Cy,Di/Ed,Flo,,Gus,Hal//,,Teacher",
        "Ann,Bob,Cy//,Teacher//Di,Ed,Flo",
        ",,Teacher/,Ann,,Bob/Cy,,,,Di/,Ed,,Flo/,,Gus",
        "Teacher/Ann,Bob,,Cy",
        "Teacher,Ann,,Bob/Cy,Di,,(Ed)",
        "Teacher/Ann,Bob/Cy",
        f"{P}//Ed,Flo",
        "Teacher//Ann//Bob//Cy",
        "Teacher//Ann,,Bob,,Cy//Di,,Ed,,Flo",
        "Teacher/5 Ash,3 Birch/6 Elm,4 Fir",
        "5 Ash,3 Birch//6 Elm,4 Fir//Teacher",
        "Teacher/Student 1,Student 2/Student 3,Student 4",
        "Teacher,x/x,x",
    ],
)
def test_rooms_of_any_shape_raise_no_doubt(text):
    assert sorted(read(text).classroom.names) == sorted(re.findall(r"(?<![(\w])\w[\w ]*", text))


def test_real_names_raise_no_doubt_in_a_plan_or_a_list():
    Path("plan.tsv").write_text("\t".join(["Teacher", *NAMES]))
    Path("names.txt").write_text("\n".join(NAMES))
    for keys in ({"seating": "plan.tsv"}, {"names": "names.txt"}):
        assert list(game("hot_potato", **keys).classroom.names[1:]) == NAMES


def test_a_name_set_off_above_the_plan_is_never_dropped_as_a_title():
    for name in [*NAMES, "Ann smith", "Ann and Bob"]:
        Path("plan.tsv").write_text(f"{name}\n\n\tTeacher\nAnn\tBob")
        assert refusal(lambda: game("hot_potato", seating="plan.tsv"))["ignore"] == "A1", name


def test_a_plan_without_a_teacher_says_so():
    with pytest.raises(RiddlewalkError, match="nobody is called `teacher`"):
        read("5 Ash,3 Birch/6 Elm,4 Fir")


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("gbk", "王小明,李华"),
        ("cp1250", "Łukasz,Anna"),
        ("cp1250", "Jiří,Anna"),
        ("cp1251", "Иван Петров,Мария"),
        ("shift_jis", "佐藤,鈴木"),
        ("mac_roman", "Zoë,José"),
    ],
)
def test_names_in_another_encoding_are_no_names(encoding, names):
    Path("names.csv").write_bytes(names.replace(",", "\n").encode(encoding))
    with pytest.raises(RiddlewalkError, match="CSV UTF-8"):
        game("hot_potato", names="names.csv")


@pytest.mark.parametrize("key", ["seating", "names"])
def test_a_name_that_is_struck_through_is_in_doubt(key):
    book = Workbook()
    book.active.append(
        ["Teacher", "Ann", "Bob", CellRichText(TextBlock(InlineFont(strike=True), "Cy"), " Di")]
    )
    book.active["C1"].font = Font(strike=True)
    book.save("class.xlsx")
    words = refusal(lambda: game("hot_potato", **{key: "class.xlsx"}))
    assert words == {"ignore": "C1,D1", "students": "3"}


def classes(*top, **own):
    Path("a.csv").write_text("Teacher,Ann\nBob,Cy\n\nUpdated Monday")
    Path("b.csv").write_text("Teacher,Di\nBob,Ed\nFlo,Gus\nHal,Ivy")
    entries = [f"{{name: {n}, game: hot_potato, seating: {n}.csv, {own.get(n, '')}}}" for n in "ab"]
    scenarios = load([], ["games=[]", *top, f"scenarios=[{', '.join(entries)}]"])
    return [scenario.points[0].run.game.room.students for scenario in scenarios]


def test_what_is_meant_for_one_class_removes_no_student_from_another():
    assert classes("absent=Di", a="ignore: A4") == [3, 6]
    assert classes(a="ignore: A4, absent: Bob", b="absent: Bob") == [2, 6]
    assert classes("ignore=A4", b="ignore: none") == [3, 7]
    for typed, words in [("absent=Bob", "absent: 2 "), ("absent=Bo", "absent: none")]:
        with pytest.raises(RiddlewalkError, match=words):
            classes(typed, a="ignore: A4")
    with pytest.raises(RiddlewalkError, match=r"ignore: .*A4 of b\.csv"):
        classes("ignore=A4")


def test_one_ignore_in_a_sweep_removes_no_student():
    classes(a="ignore: A4")
    with pytest.raises(RiddlewalkError, match=r"ignore: .*A4 of b\.csv"):
        game("hot_potato", ignore="A4", sweep={"seating": ["a.csv", "b.csv"]})


def test_one_refusal_settles_every_sheet_of_a_sweep():
    book = Workbook()
    for sheet, cell in [(book.active, "A5"), (book.create_sheet(), "D2")]:
        for line in P.split("/"):
            sheet.append(line.split(","))
        sheet[cell] = "Keep Bob away from Di"
    book.save("class.xlsx")
    typed = ["games=hot_potato", "seating=class.xlsx", "sweep={sheet: [1, 2]}"]
    assert refusal(lambda: load([], typed))["ignore"] == "A5,D2"
    (scenario,) = load([], [*typed, "ignore=A5,D2"])
    assert [point.run.game for point in scenario.points] == [read(P), read(P)]


def test_a_recipe_keeps_its_class_as_an_earlier_release_read_it():
    Path("old.yaml").write_text(
        "games: [hot_potato]\nseating: {rows: [[Door, Teacher], [Ann (new), Bob (absent)]]}\n"
        "recipe: {format: 1, riddlewalk: 1.3.0}"
    )
    names = load(["old.yaml"])[0].points[0].run.game.classroom.names
    assert names == ("Teacher", "Door", "Ann (new)", "Bob (absent)")


def test_skipped_and_bracketed_text_reaches_no_file():
    files = {
        "plan.csv": "Do not seat Qztitle by Di\n\n[Door (Qzlabel)],Qzteacher (Teacher)\n"
        "Ann (Qznote),Bob,(Qzgone)\nCy,Di,Qzsick (absent)\n\nQzfooter needs glasses",
        "names.csv": "Qzschool\nName,Qzneeds\nAnn (Qznote),Qzasthma\nBob\n#Qzleft",
        "links.csv": "Qzlinks report\nTeacher,Ann (Qznote)\nTeacher,Bob",
        "wins.csv": "Qzwins report\nName,Wins,Qzremark\nAnn (Qznote),2,Qzcheat",
    }
    for name, text in files.items():
        Path(name).write_text(text)
    drawn = "{name: a, game: hot_potato, seating: plan.csv, ignore: A7, tallies: wins.csv}"
    others = [
        "names: names.csv",
        "links: links.csv",
        "names: [Ann (Qzred), Bob (Qzblue), Cy], absent: Bob (Qzblue), tallies: [Ann (Qzred)]",
        "teacher: Li (Qzteal), seating: {rows: [[Li (Qzteal), (Qzcyan)], [Ann (Qzdark), Bob]]}",
        "seating: [[Teacher, Ann (Qzecru)], [Teacher, Bob]]",
        "sweep: {names: [[Ann (Qzfawn), Bob], [Cy, Di (Qzgrey)]]}",
    ]
    listed = ", ".join(f"{{name: n{n}, game: hot_potato, {keys}}}" for n, keys in enumerate(others))
    for scenarios, report in [(drawn, True), (listed, False)]:
        plan = publish(
            "games=[]", "trials=0", "formats=svg", f"scenarios=[{scenarios}]", report=report
        )
        assert load(["results/config.yaml"]) == list(plan.scenarios)
        for path in filter(Path.is_file, Path("results").rglob("*.*")):
            table = (
                riddlewalk.read(path)
                if "tables" in path.parts and path.suffix == ".parquet"
                else None
            )
            text = path.read_text("latin-1") if table is None else f"{table.to_csv()}{table.attrs}"
            assert not re.findall(r"\bQz[a-z]{3,9}\b", text), path
