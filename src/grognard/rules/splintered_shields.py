from grognard.engine import Blow, Rule, Stage, Status, Tactic, on


class SplinteredShields(Rule):
    """After damage is rolled, the bearer of a shield may give it up to take none of that blow."""

    name = "splintered-shields"
    credit = "Trollsmyth's idea, as Joshua Macy uses it in his posts of September 2016."
    sets = ("shield_lost",)
    ours = (
        "It stops everything that the blow carries: a cleave, a killing blood roll, poison, strain.",
        "It does not stop a blast, or a wound that is already bleeding.",
    )
    showcase = {"shield": True}

    splinter = Tactic(
        "When to give up the shield",
        {
            "to-stay-up": "when the blow would fell the bearer",
            "first-wound": "at the first blow that would hurt",
            "never": "never",
        },
    )

    @on(Stage.REACT, when=lambda profile: profile.shield != "none")
    def give_up_the_shield(self, blow: Blow) -> None:
        bearer, tactic = blow.target, self.splinter.of(blow.target)
        if not (blow.hit and (blow.damage or blow.doom) and bearer.has_shield and bearer.standing):
            return
        wise = tactic == "first-wound" or (tactic == "to-stay-up" and bool(blow.doom or bearer.hp <= blow.damage))
        if blow.decide(bearer, f"Splinter the shield to take none of {blow.damage} damage?", wise):
            bearer.shield_lost = True
            blow.hit, blow.damage, blow.strain, blow.doom = False, 0, 0, Status.FIGHTING
            blow.say(f"{bearer}'s shield splinters and takes the blow.")
