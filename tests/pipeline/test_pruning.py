import shutil

CONFIG = {"games": "[board, coin_flips]", "trials": 100, "board_length": 20, "formats": "svg"}


def test_prune_deletes_what_the_config_does_not_use_and_none_of_the_users_files(project):
    def files():
        return {
            p.relative_to(project.results).as_posix()
            for p in project.results.rglob("*.*")
            if p.is_file()
        }

    project.run("tables", **CONFIG)
    project.prepare(report=True, **CONFIG)
    folder, (old_shard,) = project.results / "coin_flips/default", project.shards()
    shutil.copytree(folder, folder.with_name("backup"))
    (folder / "figures/coins.svg").write_text("retouched")
    (folder / "tables/notes.csv").write_text("mine")
    (old_shard.parent / "notes.parquet").write_text("mine")
    now = CONFIG | {"games": "board", "top": 3}
    project.prepare(**now)

    before = files()
    project.run("prune", "-n", **now)
    assert files() == before
    output = project.run("prune", **now)
    gone = before - files()
    assert f"Pruned {len(gone)} files (" in output and not old_shard.exists()
    assert {name.split("/")[0] for name in gone} == {
        "shards",
        "solved",
        "logs",
        "coin_flips",
        "history",
    }
    assert not any(word in name for name in gone for word in ("backup", "notes", "board/default/"))
    assert {path.name for path in folder.rglob("*")} == {
        "figures",
        "coins.svg",
        "tables",
        "notes.csv",
    }
    assert "To simulate" not in project.run(
        "tables", "-n", "-R", "merge_tables_board_default", **now
    )
