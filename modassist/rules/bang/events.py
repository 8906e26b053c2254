"""Every event that BANG! tells, with its facts. A star marks one that only `player` hears.

Players are given by name, and cards as text ("Beer 6H"). `life` is the life shown afterwards.
`name` is a card's bare name, or a character's. So is `why`, unless it is one of the words given.

The deal
    *role(player, role, goal)
    characters(characters)                  player to character, once all have chosen
    dealt(hand_sizes)

The turn
    turn_began(player, turn, round)
    checked(player, why, card, cards, lucky, suit)
        `card` counts, and is None if no card was left; `cards` are all that were turned;
        `lucky` says whether it went the player's way; `suit` is set if an event changed it
    exploded(player, card)
    passed_on(player, card, target)         the Dynamite; with no target it stays
    left_jail(player, card, turn_lost)
    copied(player, target, character)
    ability(player, character, copied)      it changes the outcome of the event next to it
    played(player, verb, card, name, border, as_bang, target, cost, manner, pick)
        `verb` is "play", "use" or "ability"; an ability has no card and no border
        `manner` is "Sniper", "Ricochet" or None
    sent_back(player, card, target)         the target proved to be out of reach
    ended(player)                           the play phase

Cards
    drew(player, count, why)                why: "turn", "reward"
    *gained(player, cards, why)             cards not seen before; why: also "deal", "ruling"
    *lost(player, cards, by)                from the hand, unseen; with no `by`, to a ruling
    showed(player, card, red, suit)         Black Jack's second card
    offered(player, cards, why)             the Store; private for Kit Carlson
    took(player, card, why)                 from an offer, private for Kit; or Pedro's discard
    left_over(cards)                        in the Store, and discarded
    stole(player, target, card, why)        `card` is None if it came from the hand
    destroyed(player, target, card, place, why)     place: "hand" or "table"
    discarded(player, cards, why)           why: "limit", "replaced", "death", "penalty"
    reshuffled(count)

Fights (`attack` is "shot", "indians" or "duel")
    ignored(player, by, name)
    answered(player, card, verb, counts_as, attack, name, needed)
        `counts_as` is set if an ability made it an answer; `needed` are still missing
    passed(player, step)                    step: "respond" or "dying"
    defended(player, by, name, attack)
    duel_ended(winner, loser)               both None if a duellist was dropped
    wounded(player, amount, life, by, why)  `by` is None for Dynamite and one's own Duel
    paid_life(player, life)
    healed(player, amount, life, why)       `amount` is 0 at full life
    beer_wasted(player)                     only two players are left
    dying(player, life)
    saved(player, life)

Deaths
    eliminated(player, role, by)
    inherited(player, victim, hand_count, cards)    `cards` are those from the table
    rewarded(player, victim, role)
    punished(player, victim)
    roles_shown(roles)                      player to role, just before the engine's game_over

The event cards (one is the `why` or `name` of what it causes, and then `by` is None)
    *spare(player, character)
    event_began(name, text, is_last)
    declined(player, step)                  step: "identity", "brothers" or "ranch"
    returned(player, life, ghost)
    unharmed(player)                        a ghost would have lost life
    ghost_left(player)
    switched(player, old, character, text, life)
    named_suit(player, suit)
    gave_life(player, target, life)
    skipped_draw(player)
    mined(player, cards)                    drawn from the discard pile
    put_on_deck(player)
    *put_on_deck_unseen(player, card)
    must_play(player, card)
    guessed(player, colour, card, right)
    under_fire(player, count)               A Fistful of Cards

Rulings
    ruled_event(name, text, is_next)
    ruled_life(player, life)
    ruled_move(card, source, target)
        `card` is None if it stayed face down; each place has `pile` and `player`
    reshuffled_by_ruling(with_discards)
    dropped(player)
"""
