"""The calls that an engine makes once a throw or a move."""

from cpython.long cimport PyLong_CheckExact
from cpython.tuple cimport PyTuple_GetItem, PyTuple_Size
from libc.stdint cimport int32_t

from noripan._core._bridge cimport State, as_int32, await_turn, checked
from noripan._core._kernels cimport (
    noripan_yut_game_info, noripan_yut_game_legal_moves, noripan_yut_game_play, noripan_yut_game_throw,
)
from noripan_api cimport (
    NORIPAN_YUT_MAX_EVENTS, NORIPAN_YUT_MAX_MOVES, NORIPAN_YUT_OWN_STICKS, noripan_error, noripan_yut_event,
    noripan_yut_info, noripan_yut_move,
)

from noripan._core.errors import InputError
from noripan._core.values import shown
from noripan.yut._position import Event, EventKind, Move, bank_of
from noripan.yut._rules import checked_throw

cdef object move_class = Move  # a C variable is quicker to read than a global

# Moves and events are immutable, and there are only so many, so each is made once: that takes longer than a move.
cdef dict known_moves = {}
cdef dict known_events = {}


cdef object move_object(const noripan_yut_move *move):
    key = <object>(((move.steps + 1) * 32 + move.source) * 32 + move.target)
    found = known_moves.get(key)
    if found is None:
        found = known_moves[key] = Move(move.steps, move.source, move.target)
    return found


cdef object event_object(const noripan_yut_event *event):
    cdef int who = (event.kind * 16 + event.player) * 4 + event.side
    key = <object>((((who * 8 + event.steps + 1) * 32 + event.source) * 32 + event.target) * 8 + event.pieces)
    found = known_events.get(key)
    if found is None:
        found = known_events[key] = Event(
            EventKind(event.kind), event.player, event.side, event.steps, event.source, event.target,
            event.pieces,
        )
    return found


cdef list event_list(const noripan_yut_event *events, int count):
    cdef int i
    return [event_object(events + i) for i in range(count)]


cdef int read_info(Game game, noripan_yut_info *info) except -1:
    cdef noripan_error error
    await_turn(game)
    return checked(noripan_yut_game_info(game.at, game.size, info, sizeof(noripan_yut_info), &error), &error)


cdef class Game(State):
    # Set in a user's subclass, where `over` and `must_throw` follow any override of the members that they come from.
    cdef bint subclassed

    def __cinit__(self):
        self.subclassed = type(self).__base__ is not Game

    @property
    def player(self):
        """Whose turn it is."""
        cdef noripan_yut_info info
        read_info(self, &info)
        return info.player

    @property
    def side(self):
        """The side that `player` plays for."""
        cdef noripan_yut_info info
        read_info(self, &info)
        return info.side

    @property
    def bank(self):
        """The player's unspent throws, as a sorted tuple of their steps."""
        cdef noripan_yut_info info
        read_info(self, &info)
        return bank_of(info.bank)

    @property
    def winner(self):
        """The side that has won, or None."""
        cdef noripan_yut_info info
        read_info(self, &info)
        return None if info.winner < 0 else info.winner

    @property
    def over(self):
        """Whether a side has won."""
        cdef noripan_yut_info info
        if self.subclassed:
            return self.winner is not None
        read_info(self, &info)
        return info.winner >= 0

    @property
    def must_throw(self):
        """Whether a throw is due, and not a move."""
        cdef noripan_yut_info info
        if self.subclassed:
            return not self.over and not self.legal_moves()
        read_info(self, &info)
        return info.must_throw != 0

    def legal_moves(self):
        """List the moves that the player may make.

        Returns
        -------
        list of Move
            Ordered by throw and then by source, with moves that pass a shortcut by after the rest of their throw.
            It is empty when a throw is due or the game is over.
        """
        cdef noripan_error error
        cdef noripan_yut_move[NORIPAN_YUT_MAX_MOVES] moves
        await_turn(self)
        cdef int i, count = checked(noripan_yut_game_legal_moves(self.at, self.size, moves, &error), &error)
        return [move_object(&moves[i]) for i in range(count)]

    def throw(self, result=None):
        """Throw the sticks.

        Parameters
        ----------
        result : int or str, optional
            What real sticks showed, as steps or by its English or Korean name. By default the game throws its own.

        Returns
        -------
        list of Event
            What happened, starting with the throw.

        Raises
        ------
        InputError
            If no throw is due, or the rules have no such throw. Nothing has changed.
        """
        cdef noripan_error error
        cdef noripan_yut_event[NORIPAN_YUT_MAX_EVENTS] events
        cdef int32_t steps = NORIPAN_YUT_OWN_STICKS
        if result is not None:
            steps = checked_throw(result, nak=True)
        await_turn(self)
        return event_list(events, checked(noripan_yut_game_throw(self.at, self.size, steps, events, &error), &error))

    def play(self, move):
        """Make a move.

        Parameters
        ----------
        move : Move or (int, int, int)
            The throw to spend, the source and the target, as in one of `legal_moves`.

        Returns
        -------
        list of Event
            What happened, starting with the move.

        Raises
        ------
        InputError
            If the move is illegal. Nothing has changed.
        """
        cdef noripan_error error
        cdef noripan_yut_event[NORIPAN_YUT_MAX_EVENTS] events
        if type(move) is move_class and PyTuple_Size(move) == 3:
            throw = <object>PyTuple_GetItem(move, 0)
            source, target = <object>PyTuple_GetItem(move, 1), <object>PyTuple_GetItem(move, 2)
        else:
            try:
                throw, source, target = move
            except (TypeError, ValueError):
                raise InputError(f"a move must be (throw, source, target), not {shown(move)}") from None
        cdef int32_t steps = as_int32("a throw", throw if PyLong_CheckExact(throw) else checked_throw(throw))
        cdef int32_t start = as_int32("a move's source", source), end = as_int32("a move's target", target)
        await_turn(self)
        cdef int count = checked(noripan_yut_game_play(self.at, self.size, steps, start, end, events, &error), &error)
        return event_list(events, count)
