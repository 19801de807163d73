"""Seven Minutes of Terror: plan a Mars mission together, then hold your breath for the landing."""

from enum import Enum

from deckwright import kit
from deckwright.kit import NO_CARDS, RANK, Cards, Choices, count, move, rank_name

ABOUT = kit.About(
    title="Seven Minutes of Terror",
    summary="Plan a Mars mission together while the funding lasts, then brave the landing.",
    credit="Designed by Daniel Solis and published on his blog in August 2012, for the Curiosity "
    "landing (https://danielsolisblog.blogspot.com/2012/08/seven-minutes-of-terror-card-game.html).",
    outcomes={
        "safe": "Touchdown without a scratch. The mission begins!",
        "glitch": "Down with one small fault, and everything works.",
        "garbled": "The rover is down, but a core system broke and its data cannot be read.",
        "lost": "Silence. Contact with the rover is gone.",
        "life": "A clear signal comes through: there is life on Mars!",
    },
    cooperative=True,
    narrated=True,
    plays_for="score",
)

PLAYERS = kit.Number("players", "How many are in the crew?", default=3, low=2, high=6)
HAND_SIZE = kit.Number(
    "hand-size", "How many cards is each player dealt?", default=7, low=5, high=9
)
LANDING = kit.Choice(
    "landing",
    "What do the landing cards match against?",
    {"hands": "The ranks in anybody's hand", "sets": "The built ranks, as in the earlier ending"},
)
RESEARCH = kit.Choice(
    "research",
    "When does a player draw a card?",
    {"on-miss": "Only after a request fails", "always": "After every request"},
)
GIVE = kit.Choice(
    "give",
    "How many cards of the planned rank are handed over?",
    {"one": "One", "all": "All of them"},
)
ENDS_WHEN = kit.Choice(
    "ends-when",
    "When does the funding run out?",
    {
        "anyone-short": "As soon as one player has no face card to discard",
        "everyone-short": "Only when nobody discards a face card",
    },
)
FUNDING = kit.Choice(
    "funding",
    "Must a player with a face card fund the next round?",
    {"forced": "Yes", "voluntary": "No, a player may pass instead"},
)
LIFE_ON_MARS = kit.Switch(
    "life-on-mars",
    "What do seven matches mean?",
    default=True,
    on="Life on Mars: everyone wins",
    off="The rover is lost",
)
OPEN_HANDS = kit.Switch(
    "open-hands",
    "Can the crew see each other's cards?",
    default=False,
    on="Hands lie face up",
    off="Hands are private",
)
BUILT_RANKS = kit.Choice(
    "built-ranks",
    "Can a built rank still match in the landing?",
    {"at-risk": "Yes, if a card of it is left in a hand", "safe": "No, building makes a rank safe"},
)
LIFE_SETS = kit.Number(
    "life-sets", "How many sets must be built to find life on Mars?", default=0, low=0, high=8
)

PRESETS = (
    kit.Preset(
        "earned-landing",
        "Earned landing",
        "Funding lasts until nobody can pay, built ranks are safe, and life takes six sets.",
        {"ends-when": "everyone-short", "built-ranks": "safe", "life-sets": 6},
    ),
)

METRICS = (
    kit.Metric("matches", "Landing cards that match"),
    kit.Metric("rounds", "Rounds played"),
    kit.Metric("one-round", "Games that are over in one round", rate=True),
    kit.Metric("sets", "Sets built"),
    kit.Metric("last-card", "Landings whose score hangs on the last card", rate=True),
)
DISPLAYS = (
    kit.Display("stage", "Stage", kit.NUMBER),
    kit.Display("round", "Round", kit.NUMBER),
    kit.Display("planned", "Planned", RANK),
    kit.Display("building", "Building", RANK),
    kit.Display("built", "Built", RANK),
    kit.Display("at_risk", "At risk in the landing", RANK),
    kit.Display("matches", "Matches", kit.NUMBER),
)

LANDING_CARDS = 7
PLANNED = "the planning of this turn is over"
FUNDING_IS_DUE = "it is time to fund the mission: discard a jack, a queen or a king"


class Stage(Enum):
    PLANNING = "planning"
    ASKING = "asking"
    BUILDING = "building"
    SIZING = "sizing"
    FUNDING = "funding"
    LANDED = "landed"


class SevenMinutes(kit.Game):
    def __init__(self, rules: kit.Rules) -> None:
        super().__init__(seats=PLAYERS.of(rules))
        self.hand_size = HAND_SIZE.of(rules)
        needed = self.seats * self.hand_size + LANDING_CARDS
        if needed > 52:
            raise kit.SetupError(
                f"this table needs {self.seats} x {self.hand_size} + {LANDING_CARDS} = {needed} "
                "cards, and the deck has 52; choose fewer players or a smaller hand-size"
            )
        self.lands_on_sets = LANDING.of(rules) == "sets"
        self.always_researches = RESEARCH.of(rules) == "always"
        self.gives_all = GIVE.of(rules) == "all"
        self.all_must_fund = ENDS_WHEN.of(rules) == "anyone-short"
        self.may_refuse_funding = FUNDING.of(rules) == "voluntary"
        self.life_on_mars = LIFE_ON_MARS.of(rules)
        self.built_ranks_are_safe = BUILT_RANKS.of(rules) == "safe"
        self.life_sets = LIFE_SETS.of(rules)

        self.hands = self.zone_each("hand", kit.EVERYONE if OPEN_HANDS.of(rules) else kit.OWNER)
        self.sets = self.zone_each("sets", kit.EVERYONE)
        self.discards = self.zone("discards", kit.EVERYONE)
        self.landing = self.stack("landing", kit.EVERYONE)

        self.stage = Stage.PLANNING
        self.round = 0
        self.planned: Cards = NO_CARDS
        self.got_planned = False
        self.building: Cards = NO_CARDS
        self.built: Cards = NO_CARDS
        self.funded = False
        self.at_risk: Cards = NO_CARDS
        self.matches = 0

    def set_up(self) -> None:
        self.deck.deal(self.hand_size, to=self.hands)
        self.begin_round()

    # A turn

    def begin_round(self) -> None:
        self.round += 1
        self.announce("Round {number} began.", number=self.round)
        self.turn = 0
        self.begin_turn()

    def begin_turn(self) -> None:
        self.planned, self.got_planned = NO_CARDS, False
        if self.hands[self.turn].size > 0:
            self.stage = Stage.PLANNING
        else:
            self.announce("{seat} had no cards to plan with.", self.turn)
            self.research()
            self.stage = Stage.BUILDING

    @move("plan", RANK, "Name a rank that you hold", stage=Stage.PLANNING, not_now=PLANNED)
    def plan(self, rank: Cards) -> None:
        self.planned, self.stage = rank, Stage.ASKING
        self.continue_play()

    @plan.choices
    def held_ranks(self, ranks: Choices) -> None:
        hand = self.hands[self.turn].cards
        ranks.only(hand, "you hold no {rank}, and can only plan a rank that you hold")
        ranks.prompt("Plan: name a rank that you hold, then ask another player for it.")
        ranks.reminder("a turn starts with a plan: name a rank that you hold")

    @move(
        "ask",
        kit.SEAT,
        "Ask another player for the planned rank",
        stage=Stage.ASKING,
        not_now=PLANNED,
    )
    def ask(self, asked: int) -> None:
        hand, theirs = self.hands[self.turn], self.hands[asked]
        hand.shows_any(self.planned)  # Asking for a rank admits to holding it.
        self.announce("{seat} asked {other} for {rank}", self.turn, self.planned, other=asked)
        self.got_planned = theirs.shows_any(self.planned)
        if self.got_planned:
            given = self.hand_over(theirs, hand)
            while self.gives_all and theirs.shows_any(self.planned):
                given |= self.hand_over(theirs, hand)
            self.announce("and got {cards}.", cards=given)
        else:
            self.announce("and got none.")
        if self.always_researches or not self.got_planned:
            self.research()
        self.stage = Stage.BUILDING

    @ask.choices
    def crewmates(self, seats: Choices) -> None:
        seats.without(self.turn, "ask another player, not yourself")
        seats.prompt(f"Whom do you ask for {rank_name(self.planned)}?")
        seats.reminder(f"first ask another player for {rank_name(self.planned)}")

    def hand_over(self, theirs: kit.Zone, hand: kit.Zone) -> Cards:
        card = theirs.shows_first(self.planned)
        theirs.give(card, to=hand, openly=True)
        return card

    def research(self) -> None:
        hand = self.hands[self.turn]
        if self.deck.size == LANDING_CARDS:
            self.announce(
                "There was nothing to research: only the landing cards are left.", self.turn
            )
        elif self.deck.top_shows(self.planned):
            self.got_planned = True
            card = self.deck.draw(to=hand, openly=True)
            self.announce("{seat} researched and drew {cards}, just as planned.", self.turn, card)
        else:
            self.announce("{seat} researched and drew {cards}.", self.turn, self.deck.draw(to=hand))

    @move(
        "build",
        RANK,
        "Lay down a set of a rank of which you hold two or more",
        stage=Stage.BUILDING,
    )
    def choose_set(self, rank: Cards) -> None:
        self.building, self.stage = rank, Stage.SIZING
        self.continue_play()

    @choose_set.choices
    def buildable(self, ranks: Choices) -> None:
        hand = self.hands[self.turn]
        ranks.without(self.built, "{rank} have already been built")
        # Everyone can see that one card is no set, so a table need not wait for that player.
        ranks.only(
            kit.paired(hand.cards) if hand.size >= 2 else NO_CARDS,
            f"a set takes two or more {{rank}}, and you hold {count(hand.cards & ranks.asked)}",
        )
        if self.got_planned:
            build = "Build a set, or choose" if ranks.left else "Choose"
            ranks.prompt(f"You got what you planned. {build} Go again or End turn.")
        ranks.prompt(
            "Build a set, or choose End turn."
            if ranks.left
            else "You have no set to build. Choose End turn."
        )

    @move(
        "size",
        kit.NUMBER,
        "Say how many cards go into the set",
        stage=Stage.SIZING,
        not_now="first name the rank to build",
    )
    def build(self, size: int) -> None:
        hand, sets = self.hands[self.turn], self.sets[self.turn]
        for _ in range(size):
            hand.give(hand.shows_first(self.building), to=sets)
        self.announce("{seat} built {cards}.", self.turn, sets.cards & self.building)
        self.built |= self.building
        self.building, self.stage = NO_CARDS, Stage.BUILDING

    @build.choices
    def sizes(self, sizes: Choices) -> None:
        rank = self.building
        held = count(self.hands[self.turn].cards & rank)
        sizes.between(
            2, held, f"a set has at least two cards, and you hold {held} {rank_name(rank)}"
        )
        sizes.prompt(f"How many {rank_name(rank)} do you lay down?")
        sizes.reminder(f"first say how many of your {held} {rank_name(rank)} to lay down")

    @move("again", help="Take another turn, having got the planned rank", stage=Stage.BUILDING)
    def go_again(self) -> None:
        self.announce("{seat} took another turn.", self.turn)
        self.begin_turn()

    @go_again.choices
    def earned(self, turn: Choices) -> None:
        turn.require(
            self.got_planned, "you get another turn only when you got the rank that you planned"
        )

    @move("pass", help="End your turn", stage=Stage.BUILDING, label="End turn")
    def end_turn(self) -> None:
        self.announce("{seat} ended the turn.", self.turn)
        self.planned = NO_CARDS
        if self.turn + 1 < self.seats:
            self.turn += 1
            self.begin_turn()
        else:
            self.begin_funding()

    # Funding

    def begin_funding(self) -> None:
        self.stage, self.funded = Stage.FUNDING, False
        if self.all_must_fund:
            short = [seat for seat in range(self.seats) if self.is_short(seat)]
            if short:
                self.land()
                return
        self.seek_funding_from(0)

    def is_short(self, seat: int) -> bool:
        if self.hands[seat].shows_any(kit.FACE_CARDS):
            return False
        self.announce("{seat} had no face card to fund the mission.", seat)
        return True

    def seek_funding_from(self, first_seat: int) -> None:
        for seat in range(first_seat, self.seats):
            if self.all_must_fund or not self.is_short(seat):
                self.turn = seat
                return
        if self.funded:
            self.begin_round()
        else:
            self.land()

    @move(
        "fund",
        RANK,
        "Discard a face card to fund another round",
        stage=Stage.FUNDING,
        not_now="funding comes at the end of a round",
    )
    def fund(self, rank: Cards) -> None:
        hand = self.hands[self.turn]
        card = hand.shows_first(rank)
        hand.give(card, to=self.discards)
        self.announce("{seat} funded the mission with {cards}.", self.turn, card)
        self.funded = True
        self.seek_funding_from(self.turn + 1)

    @fund.choices
    def funds(self, ranks: Choices) -> None:
        ranks.only(kit.FACE_CARDS, "only a jack, a queen or a king funds the mission")
        ranks.only(self.hands[self.turn].cards, "you hold no {rank}")
        or_not = ", or choose Don't fund" if self.may_refuse_funding else ""
        ranks.prompt(f"Discard a face card to fund another round{or_not}.")
        ranks.reminder(FUNDING_IS_DUE)

    @move("pass", help="Decline to fund", stage=Stage.FUNDING, label="Don't fund")
    def refuse_funding(self) -> None:
        self.announce("{seat} declined to fund the mission.", self.turn)
        if self.all_must_fund:
            self.land()
        else:
            self.seek_funding_from(self.turn + 1)

    @refuse_funding.choices
    def voluntary(self, refusal: Choices) -> None:
        refusal.require(self.may_refuse_funding, FUNDING_IS_DUE)

    # Landing

    def land(self) -> None:
        self.announce("The funding ran out, and the landing began.")
        self.stage = Stage.LANDED
        for seat in range(self.seats):
            self.sets[seat].give(self.sets[seat].cards, to=self.discards)
            self.hands[seat].show()
        self.at_risk = self.ranks_at_risk()
        for minute in range(1, LANDING_CARDS + 1):
            card = self.deck.draw(to=self.landing)
            if card & self.at_risk:
                self.matches += 1
                self.announce("Minute {number}: {cards}, a match.", cards=card, number=minute)
            else:
                self.announce("Minute {number}: {cards}, clear.", cards=card, number=minute)
        self.end(self.outcome(self.matches))

    def ranks_at_risk(self) -> Cards:
        if self.lands_on_sets:
            return self.built
        held: Cards = NO_CARDS
        for hand in self.hands:
            held |= hand.cards
        return kit.ranks_of(held) & ~self.built if self.built_ranks_are_safe else kit.ranks_of(held)

    def sets_built(self) -> int:
        return count(self.built) // 4

    def outcome(self, matches: int) -> str:
        if matches == 0:
            return "safe"
        if matches == 1:
            return "glitch"
        if matches == 2:
            return "garbled"
        can_find_life = self.life_on_mars and self.sets_built() >= self.life_sets
        return "life" if matches == LANDING_CARDS and can_find_life else "lost"

    def worth(self, matches: int) -> float:
        outcome = self.outcome(matches)
        return 0.0 if outcome == "lost" else 0.5 if outcome == "garbled" else 1.0

    def score(self, seat: int) -> float:
        return self.worth(self.matches) if self.stage is Stage.LANDED else 0.0

    def wins(self, seat: int) -> bool:
        return self.score(seat) == 1

    def measure(self) -> dict[str, float]:
        return {
            "matches": self.matches,
            "rounds": self.round,
            "one-round": self.round == 1,
            "sets": self.sets_built(),
            "last-card": self.hung_on_last_card(),
        }

    def hung_on_last_card(self) -> bool:
        last = self.landing.top
        unseen = self.deck.cards | last
        before = self.matches - count(last & self.at_risk)
        could_go_either_way = unseen & self.at_risk != 0 and unseen & ~self.at_risk != 0
        return could_go_either_way and self.worth(before) != self.worth(before + 1)
