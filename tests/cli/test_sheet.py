"""Contact sheets across a list of seeds."""

from support.flipbook import pixels


def test_a_sheet_takes_a_list_of_seeds(fb):
    def sheet(seeds):
        fb.run("sheet", "arcs", "-D", "rings=9", "--size", "40x30", "--columns", 1, "--seeds", seeds, "--out", "a.png")
        return pixels("a.png")[12:].reshape(-1, 64, 64, 3)

    assert (sheet("5, 2..3,2") == sheet("2..5")[[3, 0, 1, 0]]).all()
    for seeds, words in [("2,,3", "a seed is missing"), ("2,x", "x"), ("5..2", "upward"), ("1..9000,1..9000", "at most 10000")]:
        fb.refuses("sheet", "arcs", "--seeds", seeds, saying=words)
