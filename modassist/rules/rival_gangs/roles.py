"""The three roles, and how many of each a gang has."""

LEADER, THUG, LACKIE = "leader", "thug", "lackie"

IN_A_GANG = {
    4: (LEADER, LACKIE),
    6: (LEADER, THUG, LACKIE),
    8: (LEADER, THUG, LACKIE, LACKIE),
}
"""By the number of players."""

GOALS = {
    LEADER: "Kill the other gang's Leader, and stay alive. You have one hidden extra life.",
    THUG: "Kill the other gang's Leader. If you die, your cards go to your gang.",
    LACKIE: "Kill the other gang's Leader. You have one free Beer for your last life.",
}
