"""A fault in the file gives the line, the cause and the mend."""

import pytest
from support.heist import AIMS, HEIST, record_all

from modassist import Game, GameFileError, limits

END = HEIST.count("\n")


@pytest.mark.parametrize(
    ("added", "down", "words"),
    [
        ("[orders]\nAnn = “bang Bob”", 2, "curly quotes"),
        ('[orders]\nAnn = "bang Bob”', 2, "curly quotes"),
        ('[orders]\nOld Tom = "hide"', 2, '"Old Tom" ='),
        ('[orders]\nZoë = "hide"', 2, '"Zoë" ='),
        ('[orders]\nMr.X = "hide"', 2, '"Mr.X" ='),
        ('[orders]\nAnn = "hide"\nAnn = "stand"', 3, "Ann is set twice"),
        ('[orders]\nAnn = "hide"\nannie = "stand"', 3, "Ann has two lines"),
        ("[orders]\nAnn = bang Bob", 2, 'Ann = "bang Bob"'),
        ("[orders]\nAnn: bang Bob", 2, "not a colon"),
        ("[orders]\nAnn =", 2, 'Ann = ""'),
        ('[orders]\nAnn = "bang Bob\nBob = ""', 2, "not closed"),
        ('[orders]\nAnn = "bang Bob", "hide"', 2, "in a list"),
        ('[orders]\nAnn = ["hide",\n  "stand"\n\nBob = ""', 3, "a ] at its end"),
        ('[orders]\nAnn\u00a0= "hide"', 2, "U+00A0"),
        ("[orders]\nAnn = 5", 2, "text in quotes"),
        ('[orders]\nBobb = "hide"', 2, "Did you mean Bob?"),
        ('[orders]\ntitle = "Heist"', 2, "Move the line to the top"),
        ('title = "Heist"', 1, "Move the line to the top"),
        ("[orders]\n[orders]", 2, "there twice"),
        ("[orders", 1, "not a whole heading"),
        ("remember the milk", 1, "put # in front"),
        ("[options]\nshow_wasted_cards = False", 2, "small letters"),
        ("[options]\ndiamond_bonus = 60,000", 2, "digits alone"),
        ("[options]\ndiamond_bonsu = 1", 2, "Did you mean diamond_bonus?"),
        ('[options]\nfirst_aid = "most"', 2, '"one" or "all"'),
        ('[mail]\nca_file = "C:\\Users\\me"', 2, "backslash"),
        ('emial = "di@example.org"', 1, "Did you mean email?"),
        ("[oders]", 1, "Did you mean orders?"),
        ('[[players]]\nname = "ANNIE"', 2, "clashes with a name of player 1, Ann"),
        ('[[players]]\nname = "*"', 2, "stands for the moderator"),
        ("[setup.players.Bob]\nwounds = 7", 2, "from 0 to 3"),
        ("[setup.players.Rob]\nwounds = 1", 1, "Did you mean Bob?"),
        ('[setup.players.Bob]\nloot = ["diamond-10k"]', None, "only 1 of diamond-10k"),
        ('[history]\nmoves = ["Ann: hide"]', 1, "two brackets"),
        ("[[history]]\nat = 04/01/2027\nmoves = []", 2, "year-month-day"),
        ('[[history]]\nmoves = [\n"Ann: aim Bob bang",\n# x\n"Bob: aim Bob bang"]', 5, "yourself"),
        ('[[history]]\nmoves = ["Ann aim Bob bang"]', 2, "NAME: MOVE"),
        ("[deadlines]\nlength = 48", 2, "with a unit"),
        ('[deadlines]\ntimezone = "Europe/Lundon"', 2, "Did you mean Europe/London?"),
        ('[deadlines.steps]\nshoot = "1d"', 2, "no step"),
    ],
)
def test_a_fault_is_located_and_explained(added, down, words):
    with pytest.raises(GameFileError) as raised:
        Game.loads(f"{HEIST}{added}\n")
    assert words in str(raised.value)
    assert (f"line {END + down}:" if down else "line ") in str(raised.value)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("format = 2\nnovelty = 1\n" + HEIST, "line 1: This file has format 2"),
        ("rules = 9\n" + HEIST, "line 1: This game uses revision 9"),
        (HEIST.replace("cash-n-guns", "cash-n-gnus"), "Did you mean cash-n-guns?"),
        (HEIST.replace('"text"', '"phpb"'), "line 3: There is no dialect"),
        (HEIST.replace("seed", "# seed", 1), "needs a line `seed"),
        (HEIST.partition('[[players]]\nname = "Cy"')[0], "takes 3 to 20 players"),
        (HEIST + '[[players]]\nname = "x"\n' * 30, "at most 20 players"),
        (HEIST.replace("Di", "D" * 100), "at most 60 characters"),
        ("x = " + "[" * 5000, "nested"),
        ("#" * (limits.FILE_BYTES + 1), "over 20 MB"),
        ("", "needs a line `game"),
    ],
    ids=lambda value: value[:20],
)
def test_a_file_that_cannot_be_a_game(text, words):
    with pytest.raises(GameFileError) as raised:
        Game.loads(text)
    assert words in str(raised.value)


@pytest.fixture
def three_posts():
    game = record_all(Game.loads(HEIST), AIMS)
    game.resolve()
    for _ in range(2):
        game.resolve(defaults=True)
    return game


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "  \n\n"),
        lambda text: text.replace("Ann: aim Bob bang", "ann :  AIM  bob Bang"),
        lambda text: text.replace("[[history]]", "[[History]]").replace("moves", "Moves"),
        lambda text: text.replace('"cash-n-guns"', '"Cash \'n Guns"').replace('"text"', '"TEXT"'),
        lambda text: text.replace('"painting"', '"Painting"').replace("Z\n", "\n"),
    ],
)
def test_ways_of_saving_and_typing_change_nothing(three_posts, change):
    game = Game.loads(change(three_posts.dumps()))
    assert game.status() == three_posts.status()
    game.resolve(defaults=True)
    assert Game.loads(game.dumps()).number == 4


def test_edited_history_is_refused_until_its_check_is_deleted(three_posts):
    edited = three_posts.dumps().replace('"Bob: aim Cy click"', '"Bob: aim Di click"')
    with pytest.raises(GameFileError, match="History entry 1 has been changed"):
        Game.loads(edited)
    accepted = Game.loads(edited.replace(f'check = "{three_posts.file.history[0].check}"', ""))
    accepted.resolve(defaults=True)
    with pytest.raises(GameFileError, match="History entry 1 has been changed"):
        Game.loads(accepted.dumps().replace('"Bob: aim Di click"', '"Bob: aim Cy click"'))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("a seed for", "another seed for"),
        ('godfather = "Ann"', 'godfather = "Bob"'),
        ("[setup]", "[options]\ndiamond_bonus = 5\n[setup]"),
    ],
)
def test_the_deal_cannot_change_under_published_history(three_posts, old, new):
    with pytest.raises(GameFileError, match="not those that history entry 1"):
        Game.loads(three_posts.dumps().replace(old, new))


def test_a_missing_entry_is_noticed(three_posts):
    start, first, _, third = three_posts.dumps().split("[[history]]")
    with pytest.raises(GameFileError, match="above history entry 2"):
        Game.loads("[[history]]".join((start, first, third)))
