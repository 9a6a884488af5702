import pytest

from madis.demo.scenes import draw_scene
from tests.installation import Installation


@pytest.mark.slow
def test_labels_in_a_table_are_evaluated_learned_and_applied():
    with Installation() as home:
        assert "too few labels" in home.run("train", status=1).stderr
        rows = ["file,subject"]
        for scene, label in (("flood", "oil-spill"), ("fallen_tree", "drought")):
            for number in range(9):
                draw_scene(scene, str(number)).save(home.folder / f"{scene}-{number}.jpg")
                rows.append(f"{scene}-{number}.jpg,{label if number else ''}")
        (home.folder / "labels.csv").write_text("\n".join(rows))
        home.run("import", home.folder / "labels.csv", "--incident", "storm")
        tables = home.run("evaluate").stdout
        assert all(title in tables for title in ("Table I.", "Table II.", "Table III.", "Oil spill", "SVM"))
        assert "(linear) is now in use" in home.run("train", "--model", "linear").stdout
        subjects = {row["ref"]: row["subject"] for row in home.export("items", "storm")}
        assert (subjects["flood-0.jpg"], subjects["fallen_tree-0.jpg"]) == ("oil-spill", "drought")
