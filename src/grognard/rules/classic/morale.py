"""When groups break and run."""

from grognard.engine import Blow, Counter, Flag, Reach, Rule, Scope, Stage, Status, on


class Morale(Rule):
    name = "classic"

    first_death = Flag(scope=Scope.SIDE)
    half_down = Flag(scope=Scope.SIDE)
    checks_made = Counter(0, 2, scope=Scope.GROUP)
    broken = Flag(scope=Scope.GROUP)

    @on(Stage.FALL, when=lambda profile: profile.morale)
    def shake_the_side(self, blow: Blow) -> None:
        fallen = blow.actor
        if not any(ally.morale for ally in fallen.allies):
            return
        shaken = False
        if not self.first_death[fallen] and fallen.status == Status.DEAD:
            self.first_death[fallen] = shaken = True
        if not self.half_down[fallen] and fallen.side_standing <= sum(ally.count for ally in fallen.allies) // 2:
            self.half_down[fallen] = shaken = True
        if shaken:
            blow.then(self.check_morale, Reach.ALLIES, later=True)

    @on(Stage.FINISH, when=lambda profile: profile.morale)
    def nothing_left_to_flee(self, blow: Blow) -> None:
        """Whoever dies once the fight is decided calls for no roll."""
        self.first_death[blow.actor] = self.half_down[blow.actor] = True

    def check_morale(self, blow: Blow) -> None:
        """The first of a group to be reached rolls for all of it."""
        member, score = blow.target, blow.target.profile.morale
        if score is None:
            return
        while not self.broken[member] and self.checks_made[member] < self.first_death[member] + self.half_down[member]:
            self.checks_made[member] += 1
            roll = blow.roll("2d6", "morale", member)
            self.broken[member] = roll > score
            outcome = "It breaks" if roll > score else "It holds"
            blow.say(
                f"Morale for {member.profile.name}: {blow.working}. {outcome}.",
                aside=f"The score is {score}.",
            )
        if self.broken[member]:
            blow.fell(member, Status.FLED, "morale")
