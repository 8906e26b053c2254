"""The events that the variant adds to BANG!'s. A plus marks one that only a gang hears.

`card` is an investigation card: {id, roles, conditions, deed}, the last two in words.
BANG!'s `characters` goes to each gang alone. Its `why` can also be "bequest" and "investigation".

The opening
    +gang_roles(gang, roles)                player to role
    seated(circle, order)                   after the conference
    checked_for_first(cards, best)          player to playing card; several `best` check again

Characters and roles
    revealed(player, character, text, life, max_life, corrected, why)
        why: "ability", "life", "unmask"; `corrected` if the life shown has just dropped
    draw_taken_back(player, count)          the draw that a hidden player only seemed to make
    spared(player, life)                    the role's point, the same for Leader and Lackie
    bequeathed(player, target, hand_count, cards)   `cards` are those from the table
    succession(gang)
    +promoted(player)
    +evidence(player)                       for the other gang: the last event tells on a rival

Investigations
    named(gang, target, instead_of)
    naming_kept(target, why)                why: "jail", "death"
    investigated(player)
    +investigation_card(player, card)
    compelled(player)
    reported(player, card, report, cut_short)
        report: "done", "automatic", "unfulfilled"; `cut_short` if it is unfulfilled only because
        the game ended while the player could still play
"""
