"""The terms of what is built into the program."""


def test_the_fonts_terms_are_printed(fb):
    assert "Permission is hereby granted" in fb.run("--licenses").stdout
    assert "--licenses" in fb.run("--help").stdout
