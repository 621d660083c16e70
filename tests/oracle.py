"""A classic duel written in icepool, which shares no code with Grognard."""

import icepool


def blow(needed, damage):
    hit = (icepool.d20 >= min(max(needed, 2), 20)).if_else(1, 0)
    return hit * damage.map(lambda roll: max(roll, 1))


def red_wins(red_hp, blue_hp, red_blow, blue_blow):
    """Solved as a general Markov chain, with initiative rolled every round."""

    def one_round(state, red_first, by_red, by_blue):
        red, blue = state
        if red == 0 or blue == 0:
            return state
        if by_red >= blue and (red_first or by_blue < red):
            return 1, 0
        return (0, 1) if by_blue >= red else (red - by_blue, blue - by_red)

    start = icepool.Die([(red_hp, blue_hp)])
    ending = start.map(one_round, icepool.coin(1, 2), red_blow, blue_blow, star=False, repeat="inf")
    return ending.probability((1, 0))
