"""The calls that an engine makes once a throw or a move."""

from cpython.list cimport PyList_New
from cpython.long cimport PyLong_CheckExact
from cpython.object cimport PyObject
from cpython.ref cimport Py_INCREF, Py_XDECREF
from cpython.tuple cimport PyTuple_GetItem, PyTuple_Size
from libc.stdint cimport int32_t, uint32_t

from noripan._core._bridge cimport State, as_int32, await_turn, checked
from noripan._core._kernels cimport (
    noripan_yut_game_describe, noripan_yut_game_legal_moves, noripan_yut_game_play, noripan_yut_game_throw,
)
from noripan_api cimport (
    NORIPAN_YUT_MAX_EVENTS, NORIPAN_YUT_MAX_MOVES, NORIPAN_YUT_OWN_STICKS, noripan_error, noripan_yut_event,
    noripan_yut_game_info, noripan_yut_move,
)

from noripan._core.errors import InputError
from noripan._core.values import shown
from noripan.yut._position import Event, EventKind, Move, bank_of
from noripan.yut._rules import checked_throw

cdef extern from "Python.h":
    int give_item "PyList_SetItem" (object items, Py_ssize_t index, PyObject *item) except -1  # takes the reference

cdef enum:
    CACHE_BITS = 14

# Making a named tuple takes longer than a move. Moves and events are immutable, so the last ones made are kept.
cdef struct Cached:
    uint32_t key
    PyObject *value

cdef Cached[7 * 32 * 32] cached_moves
cdef Cached[16384] cached_events  # 2 ** CACHE_BITS
cdef object move_class = Move  # a C variable is quicker to read than a global


cdef void keep(Cached *entry, uint32_t key, object value) noexcept:
    cdef PyObject *old = entry.value
    Py_INCREF(value)
    entry.key, entry.value = key, <PyObject *>value
    Py_XDECREF(old)


cdef inline int put(object items, int index, const Cached *entry) except -1:
    Py_INCREF(<object>entry.value)
    return give_item(items, index, entry.value)


cdef object move_list(const noripan_yut_move *moves, int count):
    cdef const noripan_yut_move *move
    cdef Cached *entry
    cdef int i
    items = PyList_New(count)
    for i in range(count):
        move = moves + i
        entry = &cached_moves[((move.steps + 1) * 32 + move.source) * 32 + move.target]
        if entry.value == NULL:
            keep(entry, 0, Move(move.steps, move.source, move.target))
        put(items, i, entry)
    return items


cdef object event_list(const noripan_yut_event *events, int count):
    cdef const noripan_yut_event *event
    cdef Cached *entry
    cdef uint32_t key
    cdef int i
    items = PyList_New(count)
    for i in range(count):
        event = events + i
        key = ((event.kind * 16 + event.player) * 4 + event.side) * 8 + event.steps + 1
        key = ((key * 32 + event.source) * 32 + event.target) * 8 + event.pieces
        entry = &cached_events[<uint32_t>(key * 0x9E3779B1U) >> (32 - CACHE_BITS)]
        if entry.value == NULL or entry.key != key:
            fields = event.player, event.side, event.steps, event.source, event.target, event.pieces
            keep(entry, key, Event(EventKind(event.kind), *fields))
        put(items, i, entry)
    return items


cdef inline int read_info(Game game, noripan_yut_game_info *info) except -1:
    cdef noripan_error error
    await_turn(game)
    return checked(noripan_yut_game_describe(game.at, game.size, info, sizeof(noripan_yut_game_info), &error), &error)


cdef class Game(State):
    # Set in a user's subclass, where `over` and `must_throw` follow any override of the members that they come from.
    cdef bint subclassed

    def __cinit__(self):
        self.subclassed = type(self).__base__ is not Game

    @property
    def player(self):
        """Whose turn it is."""
        cdef noripan_yut_game_info info
        read_info(self, &info)
        return info.player

    @property
    def side(self):
        """The side that `player` plays for."""
        cdef noripan_yut_game_info info
        read_info(self, &info)
        return info.side

    @property
    def bank(self):
        """The player's unspent throws, as a sorted tuple of their steps."""
        cdef noripan_yut_game_info info
        read_info(self, &info)
        return bank_of(info.bank)

    @property
    def winner(self):
        """The side that has won, or None."""
        cdef noripan_yut_game_info info
        read_info(self, &info)
        return None if info.winner < 0 else info.winner

    @property
    def over(self):
        """Whether a side has won."""
        cdef noripan_yut_game_info info
        if self.subclassed:
            return self.winner is not None
        read_info(self, &info)
        return info.winner >= 0

    @property
    def must_throw(self):
        """Whether a throw is due, and not a move."""
        cdef noripan_yut_game_info info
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
        return move_list(moves, checked(noripan_yut_game_legal_moves(self.at, self.size, moves, &error), &error))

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
