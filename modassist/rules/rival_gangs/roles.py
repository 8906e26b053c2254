"""The three roles, and how many of each a gang has."""

LEADER, THUG, LACKIE = "leader", "thug", "lackie"

IN_A_GANG = {
    4: (LEADER, LACKIE),
    6: (LEADER, THUG, LACKIE),
    8: (LEADER, THUG, LACKIE, LACKIE),
}
"""By the number of players."""

GOALS = {
    LEADER: "Kill the other gang's Leader, and stay alive.",
    THUG: "Kill the other gang's Leader, and keep your own alive.",
    LACKIE: "Kill the other gang's Leader, and keep your own alive.",
}
