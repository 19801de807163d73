"""Seven Minutes of Terror: plan a Mars mission together, then hold your breath for the landing."""

from enum import Enum

from deckwright.kit import (
    EVERYONE,
    FACE_CARDS,
    NO_CARDS,
    NUMBER,
    OWNER,
    RANK,
    SEAT,
    About,
    Cards,
    Choice,
    Display,
    Game,
    Metric,
    Number,
    Preset,
    Rules,
    SetupError,
    Switch,
    Verb,
    Zone,
    count,
    paired,
    rank_name,
    ranks_of,
)

ABOUT = About(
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
)

PLAYERS = Number("players", "How many are in the crew?", default=3, low=2, high=6)
HAND_SIZE = Number("hand-size", "How many cards is each player dealt?", default=7, low=5, high=9)
LANDING = Choice(
    "landing",
    "What do the landing cards match against?",
    {"hands": "The ranks in anybody's hand", "sets": "The built ranks, as in the earlier ending"},
)
RESEARCH = Choice(
    "research",
    "When does a player draw a card?",
    {"on-miss": "Only after a request fails", "always": "After every request"},
)
GIVE = Choice(
    "give",
    "How many cards of the planned rank are handed over?",
    {"one": "One", "all": "All of them"},
)
ENDS_WHEN = Choice(
    "ends-when",
    "When does the funding run out?",
    {
        "anyone-short": "As soon as one player has no face card to discard",
        "everyone-short": "Only when nobody discards a face card",
    },
)
FUNDING = Choice(
    "funding",
    "Must a player with a face card fund the next round?",
    {"forced": "Yes", "voluntary": "No, a player may pass instead"},
)
LIFE_ON_MARS = Switch(
    "life-on-mars",
    "What do seven matches mean?",
    default=True,
    on="Life on Mars: everyone wins",
    off="The rover is lost",
)
OPEN_HANDS = Switch(
    "open-hands",
    "Can the crew see each other's cards?",
    default=False,
    on="Hands lie face up",
    off="Hands are private",
)
BUILT_RANKS = Choice(
    "built-ranks",
    "Can a built rank still match in the landing?",
    {"at-risk": "Yes, if a card of it is left in a hand", "safe": "No, building makes a rank safe"},
)
LIFE_SETS = Number(
    "life-sets", "How many sets must be built to find life on Mars?", default=0, low=0, high=8
)

PRESETS = (
    Preset(
        "earned-landing",
        "Earned landing",
        "Funding lasts until nobody can pay, built ranks are safe, and life takes six sets.",
        {"ends-when": "everyone-short", "built-ranks": "safe", "life-sets": 6},
    ),
)

PLAN = Verb("plan", RANK, "Name a rank that you hold")
ASK = Verb("ask", SEAT, "Ask another player for the planned rank")
BUILD = Verb("build", RANK, "Lay down a set of a rank of which you hold two or more")
SIZE = Verb("size", NUMBER, "Say how many cards go into the set")
AGAIN = Verb("again", help="Take another turn, having got the planned rank")
FUND = Verb("fund", RANK, "Discard a face card to fund another round")
PASS = Verb("pass", help="End your turn, or decline to fund")

METRICS = (
    Metric("matches", "Landing cards that match"),
    Metric("rounds", "Rounds played"),
    Metric("one-round", "Games that are over in one round", rate=True),
    Metric("sets", "Sets built"),
    Metric("last-card", "Landings whose score hangs on the last card", rate=True),
)
DISPLAYS = (
    Display("stage", "Stage", NUMBER),
    Display("round", "Round", NUMBER),
    Display("planned", "Planned", RANK),
    Display("building", "Building", RANK),
    Display("built", "Built", RANK),
    Display("at_risk", "At risk in the landing", RANK),
    Display("matches", "Matches", NUMBER),
)

LANDING_CARDS = 7


class Stage(Enum):
    PLANNING = "planning"
    ASKING = "asking"
    BUILDING = "building"
    SIZING = "sizing"
    FUNDING = "funding"
    LANDED = "landed"


class SevenMinutes(Game):
    def __init__(self, rules: Rules) -> None:
        super().__init__(seats=PLAYERS.of(rules))
        self.hand_size = HAND_SIZE.of(rules)
        needed = self.seats * self.hand_size + LANDING_CARDS
        if needed > 52:
            raise SetupError(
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

        self.hands = self.zone_each("hand", EVERYONE if OPEN_HANDS.of(rules) else OWNER)
        self.sets = self.zone_each("sets", EVERYONE)
        self.discards = self.zone("discards", EVERYONE)
        self.landing = self.stack("landing", EVERYONE)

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

    def offer_moves(self) -> None:
        hand = self.hands[self.turn]
        if self.stage is Stage.PLANNING:
            self.offer(PLAN, hand.cards)
        elif self.stage is Stage.ASKING:
            for seat in range(self.seats):
                if seat != self.turn:
                    self.offer(ASK, seat)
        elif self.stage is Stage.BUILDING:
            self.offer(BUILD, self.buildable())
            if self.got_planned:
                self.offer(AGAIN)
            self.offer(PASS)
        elif self.stage is Stage.SIZING:
            for size in range(2, count(hand.cards & self.building) + 1):
                self.offer(SIZE, size)
        else:
            self.offer(FUND, hand.cards & FACE_CARDS)
            if self.may_refuse_funding:
                self.offer(PASS)

    def apply(self, verb: Verb, choice: int) -> None:
        if verb is PLAN:
            self.planned, self.stage = choice, Stage.ASKING
            self.continue_play()
        elif verb is ASK:
            self.ask(choice)
        elif verb is BUILD:
            self.building, self.stage = choice, Stage.SIZING
            self.continue_play()
        elif verb is SIZE:
            self.build(choice)
        elif verb is AGAIN:
            self.announce("{seat} took another turn.", self.turn)
            self.begin_turn()
        elif verb is FUND:
            self.fund(choice)
        elif self.stage is Stage.FUNDING:
            self.refuse_funding()
        else:
            self.end_turn()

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

    def hand_over(self, theirs: Zone, hand: Zone) -> Cards:
        card = theirs.shows_first(self.planned)
        theirs.give(card, to=hand, openly=True)
        return card

    def research(self) -> None:
        hand = self.hands[self.turn]
        if self.deck.size == LANDING_CARDS:
            self.announce("There was nothing to research: only the landing cards are left.")
        elif self.deck.top_shows(self.planned):
            self.got_planned = True
            card = self.deck.draw(to=hand, openly=True)
            self.announce("{seat} researched and drew {cards}, just as planned.", self.turn, card)
        else:
            self.announce("{seat} researched and drew {cards}.", self.turn, self.deck.draw(to=hand))

    def buildable(self) -> Cards:
        hand = self.hands[self.turn]
        return paired(hand.cards) & ~self.built if hand.size >= 2 else NO_CARDS

    def build(self, size: int) -> None:
        hand, sets = self.hands[self.turn], self.sets[self.turn]
        for _ in range(size):
            hand.give(hand.shows_first(self.building), to=sets)
        self.announce("{seat} built {cards}.", self.turn, sets.cards & self.building)
        self.built |= self.building
        self.building, self.stage = NO_CARDS, Stage.BUILDING

    def end_turn(self) -> None:
        self.announce("{seat} passed.", self.turn)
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
        if self.hands[seat].shows_any(FACE_CARDS):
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

    def fund(self, rank: Cards) -> None:
        hand = self.hands[self.turn]
        card = hand.shows_first(rank)
        hand.give(card, to=self.discards)
        self.announce("{seat} funded the mission with {cards}.", self.turn, card)
        self.funded = True
        self.seek_funding_from(self.turn + 1)

    def refuse_funding(self) -> None:
        self.announce("{seat} declined to fund the mission.", self.turn)
        if self.all_must_fund:
            self.land()
        else:
            self.seek_funding_from(self.turn + 1)

    # Landing

    def land(self) -> None:
        self.announce("The funding ran out, and the landing began.")
        self.stage = Stage.LANDED
        held: Cards = NO_CARDS
        for seat in range(self.seats):
            self.sets[seat].give(self.sets[seat].cards, to=self.discards)
            self.hands[seat].show()
            held |= self.hands[seat].cards
        exposed = ranks_of(held) & ~self.built if self.built_ranks_are_safe else ranks_of(held)
        self.at_risk = self.built if self.lands_on_sets else exposed
        for minute in range(1, LANDING_CARDS + 1):
            card = self.deck.draw(to=self.landing)
            if card & self.at_risk:
                self.matches += 1
                self.announce("Minute {number}: {cards}, a match.", cards=card, number=minute)
            else:
                self.announce("Minute {number}: {cards}, clear.", cards=card, number=minute)
        self.end(self.outcome(self.matches))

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

    # Words for the players

    def prompt(self) -> str:
        if self.stage is Stage.PLANNING:
            return "Plan: name a rank that you hold, then ask another player for it."
        if self.stage is Stage.ASKING:
            return f"Whom do you ask for {rank_name(self.planned)}?"
        if self.stage is Stage.SIZING:
            return f"How many {rank_name(self.building)} do you lay down?"
        if self.stage is Stage.FUNDING:
            or_pass = ", or pass" if self.may_refuse_funding else ""
            return f"Discard a face card to fund another round{or_pass}."
        if self.got_planned:
            build = "Build a set, take" if self.buildable() else "Take"
            return f"You got what you planned. {build} another turn, or pass."
        return "Build a set, or pass." if self.buildable() else "You have no set to build. Pass."

    def why_not(self, verb: Verb, choice: int) -> str:
        hand = self.hands[self.turn].cards
        if self.stage is Stage.PLANNING:
            if verb is PLAN:
                return f"you hold no {rank_name(choice)}, and can only plan a rank that you hold"
            return "a turn starts with a plan: name a rank that you hold"
        if self.stage is Stage.ASKING:
            if verb is ASK:
                return "ask another player, not yourself"
            return f"first ask another player for {rank_name(self.planned)}"
        if self.stage is Stage.SIZING:
            held = f"{count(hand & self.building)} {rank_name(self.building)}"
            if verb is SIZE:
                return f"a set has at least two cards, and you hold {held}"
            return f"first say how many of your {held} to lay down"
        if self.stage is Stage.FUNDING:
            if verb is not FUND:
                return "it is time to fund the mission: discard a jack, a queen or a king"
            if not choice & FACE_CARDS:
                return "only a jack, a queen or a king funds the mission"
            return f"you hold no {rank_name(choice)}"
        if verb is BUILD:
            if choice & self.built:
                return f"{rank_name(choice)} have already been built"
            return (
                f"a set takes two or more {rank_name(choice)}, and you hold {count(hand & choice)}"
            )
        if verb is AGAIN:
            return "you get another turn only when you got the rank that you planned"
        if verb is FUND:
            return "funding comes at the end of a round"
        if verb is SIZE:
            return "first name the rank to build"
        return "the planning of this turn is over"
