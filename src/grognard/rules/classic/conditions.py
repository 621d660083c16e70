"""What the shared conditions mean. Classic inflicts none of them; house rules do."""

from grognard.engine import Blow, Deed, Rule, Stage, Urge, on, option


class Conditions(Rule):
    name = "classic"

    prone_bonus: int = option(4, "The bonus to hit a fallen foe, until it rises.", ours=True, ge=0, le=20)

    @on(Stage.TURN)
    def recover(self, blow: Blow) -> None:
        actor = blow.actor

        def shake_it_off() -> None:
            actor.stunned = False
            blow.say(f"{actor} is stunned and loses the action.")

        def rise() -> None:
            actor.prone = False
            blow.say(f"{actor} gets up.")

        def rearm() -> None:
            actor.disarmed = False
            blow.say(f"{actor} spends the action taking up a weapon.")

        if actor.stunned:
            blow.offer("Shake off the blow", Urge.FORCED, shake_it_off, Deed.REST)
        elif actor.prone:
            blow.offer("Get up", Urge.URGENT, rise)
        elif actor.disarmed:
            blow.offer("Take up a weapon", Urge.FORCED, rearm)

    @on(Stage.SIZE_UP)
    def hindrances(self, blow: Blow) -> None:
        blow.add_to_hit(-blow.actor.impaired, "lasting wounds")
        if blow.target.prone:
            blow.add_to_hit(self.prone_bonus, "foe is down")
