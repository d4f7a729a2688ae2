# From bindings/c, which documents it. `make bindings` renews it.

from typing import Final, NamedTuple, SupportsFloat, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

from noripan._core._bridge import Options, State

_Bytes: TypeAlias = bytes | bytearray | memoryview | NDArray[np.uint8] | NDArray[np.int8] | NDArray[np.bool_]
_Opaque: TypeAlias = bytes | bytearray | memoryview | NDArray[np.generic] | State

class _Parameter(NamedTuple):
    name: str
    base: str
    pointer: bool
    const: bool
    implied: bool

# Each function's address, and its result type and parameters, for callers that bypass this module.
ADDRESSES: Final[dict[str, int]]
SIGNATURES: Final[dict[str, tuple[str, tuple[_Parameter, ...]]]]

def isa() -> str: ...

ABI_VERSION: Final[int]
OK: Final[int]
BAD_ARGUMENT: Final[int]
NO_MEMORY: Final[int]
CANCELED: Final[int]
BUDGET_SPENT: Final[int]
NO_SOLUTION: Final[int]
NOT_FOUND: Final[int]
PAST_LIMIT: Final[int]
NO_ROOM: Final[int]
GAME_OVER: Final[int]
MAX_MESSAGE: Final[int]
MAX_SIDE: Final[int]
UNSET: Final[int]
FLOOD_MAX_SIDE: Final[int]
FLOOD_MAX_COLORS: Final[int]
FLOOD_PADDING: Final[int]
FLOOD_NO_HINT: Final[int]
FLOOD_PLAYING: Final[int]
FLOOD_WON: Final[int]
FLOOD_OUT_OF_MOVES: Final[int]
FLOOD_CELL_OWNED: Final[int]
CELL_FREE: Final[int]
CELL_FLOOR: Final[int]
CELL_WALL: Final[int]
SYMMETRY_NONE: Final[int]
SYMMETRY_LEFT_RIGHT: Final[int]
SYMMETRY_TOP_BOTTOM: Final[int]
SYMMETRY_BOTH: Final[int]
SYMMETRY_ROTATE_180: Final[int]
SYMMETRY_ROTATE_90: Final[int]
CAVES_MAX_STEPS: Final[int]
CHUNK_SCATTER: Final[int]
CHUNK_CAVES: Final[int]
CHUNK_ROOMS: Final[int]
CHUNK_MAZE: Final[int]
CHUNK_MAX_SIDE: Final[int]
MAPS_MAX_LOCKS: Final[int]
MAPS_MAX_DOOR: Final[int]
MAPS_MAX_SPAWNS: Final[int]
BIAS_ANYWHERE: Final[int]
BIAS_DEAD_ENDS: Final[int]
BIAS_NEAR: Final[int]
BIAS_FAR: Final[int]
MATCH_NONE: Final[int]
MATCH_THREE: Final[int]
MATCH_FOUR: Final[int]
MATCH_FIVE: Final[int]
MATCH_THREE_THREE: Final[int]
MATCH_THREE_FOUR: Final[int]
MATCH_THREE_FIVE: Final[int]
MATCH_FOUR_FIVE: Final[int]
MATCH_FOUR_FOUR: Final[int]
MATCH_FIVE_FIVE: Final[int]
MATCH3_SPECIAL_NONE: Final[int]
MATCH3_SPECIAL_ROW: Final[int]
MATCH3_SPECIAL_COLUMN: Final[int]
MATCH3_SPECIAL_AREA: Final[int]
MATCH3_SPECIAL_HOMING: Final[int]
MATCH3_SPECIAL_COLOR: Final[int]
MATCH3_SPECIAL_INGREDIENT: Final[int]
MATCH3_PIECE_INGREDIENT: Final[int]
MATCH3_PIECE_CAGE: Final[int]
MATCH3_PIECE_JELLY: Final[int]
MATCH3_PIECE_CRATE: Final[int]
MATCH3_PIECE_SPREADER: Final[int]
MATCH3_PIECE_OWN: Final[int]
MATCH3_MAX_KINDS: Final[int]
MATCH3_MAX_NAME: Final[int]
MATCH3_MAX_LAYERS: Final[int]
MATCH3_MAX_TIMER: Final[int]
MATCH3_MAX_SPAWNERS: Final[int]
MATCH3_WHERE_TILE: Final[int]
MATCH3_WHERE_COVER: Final[int]
MATCH3_WHERE_FLOOR: Final[int]
MATCH3_WHERE_BURIED: Final[int]
MATCH3_WHERE_EDGE: Final[int]
MATCH3_HIT_BY_MATCH: Final[int]
MATCH3_HIT_BY_BESIDE: Final[int]
MATCH3_HIT_BY_BLAST: Final[int]
MATCH3_BLAST_NONE: Final[int]
MATCH3_BLAST_ROW: Final[int]
MATCH3_BLAST_COLUMN: Final[int]
MATCH3_BLAST_CROSS: Final[int]
MATCH3_BLAST_AREA: Final[int]
MATCH3_BLAST_BOARD: Final[int]
MATCH3_SPREADS_NEVER: Final[int]
MATCH3_SPREADS_EACH_MOVE: Final[int]
MATCH3_SPREADS_UNDER_MATCHES: Final[int]
MATCH3_MAX_SIDE: Final[int]
MATCH3_MAX_COLORS: Final[int]
MATCH3_MAX_WEIGHT: Final[int]
MATCH3_MAX_STARS: Final[int]
MATCH3_MAX_MOVE_LIMIT: Final[int]
MATCH3_LAYER_COLOR: Final[int]
MATCH3_LAYER_SPECIAL: Final[int]
MATCH3_LAYER_ARMOR: Final[int]
MATCH3_LAYER_CAGE: Final[int]
MATCH3_LAYER_JELLY: Final[int]
MATCH3_LAYER_CRATE: Final[int]
MATCH3_LAYER_SPREADER: Final[int]
MATCH3_LAYERS: Final[int]
MATCH3_DOWN: Final[int]
MATCH3_UP: Final[int]
MATCH3_LEFT: Final[int]
MATCH3_RIGHT: Final[int]
MATCH3_GOAL_SCORE: Final[int]
MATCH3_GOAL_INGREDIENTS: Final[int]
MATCH3_GOAL_JELLY: Final[int]
MATCH3_GOAL_BLOCKERS: Final[int]
MATCH3_GOALS: Final[int]
MATCH3_GOAL_LINE: Final[int]
MATCH3_GOAL_SPECIAL: Final[int]
MATCH3_GOAL_COMBO: Final[int]
MATCH3_GOAL_PIECE: Final[int]
MATCH3_ALL_GOALS: Final[int]
MATCH3_ALL_OF_THEM: Final[int]
MATCH3_PART_KINDS: Final[int]
MATCH3_PART_PIECES: Final[int]
MATCH3_PART_TIMERS: Final[int]
MATCH3_PART_DIRECTIONS: Final[int]
MATCH3_PART_SPAWN_CELLS: Final[int]
MATCH3_PART_EXITS: Final[int]
MATCH3_PART_PORTALS: Final[int]
MATCH3_PART_CONVEYORS: Final[int]
MATCH3_PART_SPAWNERS: Final[int]
MATCH3_PART_POINTS: Final[int]
MATCH3_PART_STARS: Final[int]
MATCH3_PARTS: Final[int]
MATCH3_FLOW_SPAWNS: Final[int]
MATCH3_FLOW_EXITS: Final[int]
MATCH3_FLOW_NEXT: Final[int]
MATCH3_FLOW_LOOPS: Final[int]
MATCH3_MAX_LEGAL_MOVES: Final[int]
MATCH3_OUTCOME_PLAYING: Final[int]
MATCH3_OUTCOME_WON: Final[int]
MATCH3_OUTCOME_OUT_OF_MOVES: Final[int]
MATCH3_OUTCOME_NO_MOVES: Final[int]
MATCH3_OUTCOME_ENDLESS: Final[int]
MATCH3_OUTCOME_EXPLODED: Final[int]
MATCH3_USE_HAMMER: Final[int]
MATCH3_USE_ROW: Final[int]
MATCH3_USE_COLUMN: Final[int]
MATCH3_USE_COLOR: Final[int]
MATCH3_USE_FREE_SWAP: Final[int]
MATCH3_USE_SHUFFLE: Final[int]
MATCH3_USE_MOVES: Final[int]
MATCH3_USE_SPECIAL: Final[int]
MATCH3_EVENT_SWAP: Final[int]
MATCH3_EVENT_FIRE: Final[int]
MATCH3_EVENT_CLEAR: Final[int]
MATCH3_EVENT_CRACK: Final[int]
MATCH3_EVENT_UNCAGE: Final[int]
MATCH3_EVENT_JELLY: Final[int]
MATCH3_EVENT_CRATE: Final[int]
MATCH3_EVENT_UNSPREAD: Final[int]
MATCH3_EVENT_SPAWN: Final[int]
MATCH3_EVENT_CHANGE: Final[int]
MATCH3_EVENT_FALL: Final[int]
MATCH3_EVENT_COLLECT: Final[int]
MATCH3_EVENT_SPREAD: Final[int]
MATCH3_EVENT_SHUFFLE: Final[int]
MATCH3_EVENT_HIT: Final[int]
MATCH3_EVENT_PLACE: Final[int]
MATCH3_EVENT_TICK: Final[int]
MATCH3_EVENT_TELEPORT: Final[int]
MATCH3_EVENT_CARRY: Final[int]
MATCH3_EVENT_USE: Final[int]
MATCH3_BOT_RANDOM: Final[int]
MATCH3_BOT_GREEDY: Final[int]
MATCH3_BOT_SEARCH: Final[int]
MATCH3_ILLEGAL_MOVE: Final[int]
MATCH3_ACTION_DEAL: Final[int]
MATCH3_OBSERVED_GRIDS: Final[int]
CROSSWORD_MAX_SIDE: Final[int]
CROSSWORD_MAX_CELLS: Final[int]
CROSSWORD_WORDS_VERSION: Final[int]
CROSSWORD_MAX_WORDS: Final[int]
CROSSWORD_MAX_LETTERS: Final[int]
CROSSWORD_OPEN: Final[int]
CROSSWORD_MAX_ARRANGED: Final[int]
CROSSWORD_TEXT_ANSWER: Final[int]
CROSSWORD_TEXT_CLUE: Final[int]
CROSSWORD_TEXT_REBUS: Final[int]
CROSSWORD_TEXT_UNPLACED: Final[int]
CROSSWORD_TEXT_TITLE: Final[int]
CROSSWORD_TEXT_AUTHOR: Final[int]
CROSSWORD_TEXT_COPYRIGHT: Final[int]
CROSSWORD_TEXT_NOTES: Final[int]
CROSSWORD_TEXT_INTRO: Final[int]
CROSSWORD_TEXT_ENUMERATION: Final[int]
CROSSWORD_TEXT_LINK: Final[int]
CROSSWORD_TEXT_LABEL: Final[int]
CROSSWORD_TEXT_METADATA: Final[int]
CROSSWORD_CELLS_BLANK: Final[int]
CROSSWORD_CELLS_CIRCLED: Final[int]
CROSSWORD_DOWN: Final[int]
CROSSWORD_ACROSS: Final[int]
CROSSWORD_MOVABLE: Final[int]
CROSSWORD_NONE: Final[int]
CROSSWORD_MOVE_PLACE: Final[int]
CROSSWORD_MOVE_REMOVE: Final[int]
CROSSWORD_MOVE_HINT: Final[int]
YUT_WAITING: Final[int]
YUT_FINISHED: Final[int]
YUT_STATIONS: Final[int]
YUT_MAX_SIDES: Final[int]
YUT_MAX_PLAYERS: Final[int]
YUT_MAX_PIECES: Final[int]
YUT_MAX_MOVES: Final[int]
YUT_MAX_EVENTS: Final[int]
YUT_MAX_PENDING: Final[int]
YUT_MAX_BANKED: Final[int]
YUT_OWN_STICKS: Final[int]
YUT_CAPTURE_UNDER_YUT: Final[int]
YUT_CAPTURE_EVERY: Final[int]
YUT_CAPTURE_PER_PIECE: Final[int]
YUT_CAPTURE_NONE: Final[int]
YUT_EVENT_THROW: Final[int]
YUT_EVENT_MOVE: Final[int]
YUT_EVENT_STACK: Final[int]
YUT_EVENT_CAPTURE: Final[int]
YUT_EVENT_FINISH: Final[int]
YUT_EVENT_LAPSE: Final[int]
YUT_EVENT_TURN: Final[int]
YUT_EVENT_WIN: Final[int]
YUT_BY_25: Final[int]
YUT_BY_27: Final[int]
YUT_BY_29: Final[int]
YUT_TABLE_HEADER_SIZE: Final[int]
YUT_BOT_RANDOM: Final[int]
YUT_BOT_HEURISTIC: Final[int]
YUT_BOT_SEARCH: Final[int]
YUT_BOT_PERFECT: Final[int]
YUT_BOT_POLICY: Final[int]
YUT_BOT_EXPERT: Final[int]
PACK_CROSSWORD: Final[int]
PACK_MATCH3: Final[int]
PACK_FLOOD: Final[int]
FLOOD_OWNED: Final[int]
FLOOD_OPTIMAL: Final[int]
FLOOD_FAST: Final[int]
SCATTER_DOTNET: Final[int]
SCATTER_EXACT: Final[int]
MATCH3_DESIGN_VERSION: Final[int]
CROSSWORD_THEME: Final[int]
YUT_AT_ONCE: Final[int]
YUT_BACK_DO: Final[int]
YUT_BACK_DO_RETRACES: Final[int]
YUT_BACK_DO_FINISHES: Final[int]
YUT_BACK_DO_ENTERS: Final[int]
YUT_OPTIONAL_SHORTCUTS: Final[int]
YUT_FINISH_ON_LANDING: Final[int]
YUT_EXACT_FINISH: Final[int]

error_dtype: Final[np.dtype[np.void]]
context_dtype: Final[np.dtype[np.void]]
grid_options_dtype: Final[np.dtype[np.void]]
grid_path_options_dtype: Final[np.dtype[np.void]]
flood_solve_options_dtype: Final[np.dtype[np.void]]
flood_result_dtype: Final[np.dtype[np.void]]
flood_generate_options_dtype: Final[np.dtype[np.void]]
flood_simulate_options_dtype: Final[np.dtype[np.void]]
flood_game_options_dtype: Final[np.dtype[np.void]]
flood_hint_options_dtype: Final[np.dtype[np.void]]
flood_game_info_dtype: Final[np.dtype[np.void]]
maps_scatter_options_dtype: Final[np.dtype[np.void]]
maps_caves_options_dtype: Final[np.dtype[np.void]]
maps_rooms_options_dtype: Final[np.dtype[np.void]]
maps_maze_options_dtype: Final[np.dtype[np.void]]
maps_chunk_options_dtype: Final[np.dtype[np.void]]
maps_metrics_dtype: Final[np.dtype[np.void]]
maps_metrics_options_dtype: Final[np.dtype[np.void]]
maps_repair_options_dtype: Final[np.dtype[np.void]]
maps_populate_options_dtype: Final[np.dtype[np.void]]
maps_level_dtype: Final[np.dtype[np.void]]
match3_kind_dtype: Final[np.dtype[np.void]]
match3_spawner_dtype: Final[np.dtype[np.void]]
match3_level_options_dtype: Final[np.dtype[np.void]]
match3_level_info_dtype: Final[np.dtype[np.void]]
match3_event_dtype: Final[np.dtype[np.void]]
match3_game_options_dtype: Final[np.dtype[np.void]]
match3_verdict_dtype: Final[np.dtype[np.void]]
match3_game_info_dtype: Final[np.dtype[np.void]]
match3_hint_options_dtype: Final[np.dtype[np.void]]
match3_simulate_options_dtype: Final[np.dtype[np.void]]
match3_step_dtype: Final[np.dtype[np.void]]
crossword_layout_options_dtype: Final[np.dtype[np.void]]
crossword_entry_dtype: Final[np.dtype[np.void]]
crossword_stage_options_dtype: Final[np.dtype[np.void]]
crossword_pack_options_dtype: Final[np.dtype[np.void]]
crossword_word_use_dtype: Final[np.dtype[np.void]]
crossword_fill_options_dtype: Final[np.dtype[np.void]]
crossword_arrange_options_dtype: Final[np.dtype[np.void]]
crossword_puzzle_options_dtype: Final[np.dtype[np.void]]
crossword_puzzle_info_dtype: Final[np.dtype[np.void]]
crossword_game_options_dtype: Final[np.dtype[np.void]]
crossword_game_info_dtype: Final[np.dtype[np.void]]
yut_rules_options_dtype: Final[np.dtype[np.void]]
yut_position_options_dtype: Final[np.dtype[np.void]]
yut_move_dtype: Final[np.dtype[np.void]]
yut_event_dtype: Final[np.dtype[np.void]]
yut_game_info_dtype: Final[np.dtype[np.void]]
yut_table_options_dtype: Final[np.dtype[np.void]]
yut_table_info_dtype: Final[np.dtype[np.void]]
yut_solver_layout_dtype: Final[np.dtype[np.void]]
yut_sweep_options_dtype: Final[np.dtype[np.void]]
yut_bot_options_dtype: Final[np.dtype[np.void]]
yut_simulate_options_dtype: Final[np.dtype[np.void]]
yut_result_dtype: Final[np.dtype[np.void]]
flood_game_dtype: Final[np.dtype[np.void]]
flood_options_dtype: Final[np.dtype[np.void]]
match3_design_dtype: Final[np.dtype[np.void]]
match3_level_dtype: Final[np.dtype[np.void]]
match3_game_dtype: Final[np.dtype[np.void]]
match3_tiles_dtype: Final[np.dtype[np.void]]
match3_result_dtype: Final[np.dtype[np.void]]
match3_bot_dtype: Final[np.dtype[np.void]]
crossword_options_dtype: Final[np.dtype[np.void]]
crossword_game_dtype: Final[np.dtype[np.void]]
yut_rules_dtype: Final[np.dtype[np.void]]
yut_state_dtype: Final[np.dtype[np.void]]
yut_board_dtype: Final[np.dtype[np.void]]
yut_game_dtype: Final[np.dtype[np.void]]
yut_layout_dtype: Final[np.dtype[np.void]]
yut_wave_dtype: Final[np.dtype[np.void]]
yut_lineup_dtype: Final[np.dtype[np.void]]

class grid_options(Options):
    connectivity: Final[int]
    def __init__(
        self,
        *,
        connectivity: SupportsIndex | None = ...,
    ) -> None: ...

class grid_path_options(Options):
    connectivity: Final[int]
    clearance: Final[int]
    def __init__(
        self,
        *,
        connectivity: SupportsIndex | None = ...,
        clearance: SupportsIndex | None = ...,
    ) -> None: ...

class flood_solve_options(Options):
    fast: Final[bool]
    work_budget: Final[int]
    memory_budget: Final[int]
    beam: Final[int]
    brief: Final[bool]
    def __init__(
        self,
        *,
        fast: bool = ...,
        work_budget: SupportsIndex | None = ...,
        memory_budget: SupportsIndex | None = ...,
        beam: SupportsIndex | None = ...,
        brief: bool = ...,
    ) -> None: ...

class flood_generate_options(Options):
    width: Final[int]
    height: Final[int]
    colors: Final[int]
    par: Final[int]
    start_row: Final[int]
    start_col: Final[int]
    attempts: Final[int]
    work_budget: Final[int]
    memory_budget: Final[int]
    def __init__(
        self,
        *,
        width: SupportsIndex | None = ...,
        height: SupportsIndex | None = ...,
        colors: SupportsIndex | None = ...,
        par: SupportsIndex | None = ...,
        start_row: SupportsIndex | None = ...,
        start_col: SupportsIndex | None = ...,
        attempts: SupportsIndex | None = ...,
        work_budget: SupportsIndex | None = ...,
        memory_budget: SupportsIndex | None = ...,
    ) -> None: ...

class flood_simulate_options(Options):
    skill: Final[float]
    move_limit: Final[int]
    def __init__(
        self,
        *,
        skill: SupportsFloat = ...,
        move_limit: SupportsIndex | None = ...,
    ) -> None: ...

class flood_game_options(Options):
    move_limit: Final[int]
    history: Final[bool]
    def __init__(
        self,
        *,
        move_limit: SupportsIndex | None = ...,
        history: bool = ...,
    ) -> None: ...

class flood_hint_options(Options):
    work_budget: Final[int]
    memory_budget: Final[int]
    skill: Final[float]
    seed: Final[int]
    def __init__(
        self,
        *,
        work_budget: SupportsIndex | None = ...,
        memory_budget: SupportsIndex | None = ...,
        skill: SupportsFloat = ...,
        seed: SupportsIndex = ...,
    ) -> None: ...

class maps_scatter_options(Options):
    width: Final[int]
    height: Final[int]
    fraction: Final[float]
    exact: Final[bool]
    dotnet: Final[bool]
    symmetry: Final[int]
    keep_row: Final[int]
    keep_col: Final[int]
    fixed: Final[int]
    clearance: Final[int]
    def __init__(
        self,
        *,
        width: SupportsIndex | None = ...,
        height: SupportsIndex | None = ...,
        fraction: SupportsFloat = ...,
        exact: bool = ...,
        dotnet: bool = ...,
        symmetry: SupportsIndex | None = ...,
        keep_row: SupportsIndex | None = ...,
        keep_col: SupportsIndex | None = ...,
        fixed: int | _Bytes | None = ...,
        clearance: SupportsIndex | None = ...,
    ) -> None: ...

class maps_caves_options(Options):
    width: Final[int]
    height: Final[int]
    fraction: Final[float]
    steps: Final[int]
    corridor_width: Final[int]
    clearance: Final[int]
    def __init__(
        self,
        *,
        width: SupportsIndex | None = ...,
        height: SupportsIndex | None = ...,
        fraction: SupportsFloat = ...,
        steps: SupportsIndex | None = ...,
        corridor_width: SupportsIndex | None = ...,
        clearance: SupportsIndex | None = ...,
    ) -> None: ...

class maps_rooms_options(Options):
    width: Final[int]
    height: Final[int]
    min_room: Final[int]
    max_room: Final[int]
    corridor_width: Final[int]
    loops: Final[float]
    shrink_rooms: Final[bool]
    clearance: Final[int]
    def __init__(
        self,
        *,
        width: SupportsIndex | None = ...,
        height: SupportsIndex | None = ...,
        min_room: SupportsIndex | None = ...,
        max_room: SupportsIndex | None = ...,
        corridor_width: SupportsIndex | None = ...,
        loops: SupportsFloat = ...,
        shrink_rooms: bool = ...,
        clearance: SupportsIndex | None = ...,
    ) -> None: ...

class maps_maze_options(Options):
    width: Final[int]
    height: Final[int]
    loops: Final[float]
    corridor_width: Final[int]
    clearance: Final[int]
    openings: Final[bool]
    def __init__(
        self,
        *,
        width: SupportsIndex | None = ...,
        height: SupportsIndex | None = ...,
        loops: SupportsFloat = ...,
        corridor_width: SupportsIndex | None = ...,
        clearance: SupportsIndex | None = ...,
        openings: bool = ...,
    ) -> None: ...

class maps_chunk_options(Options):
    width: Final[int]
    height: Final[int]
    clearance: Final[int]
    fraction: Final[float]
    exact: Final[bool]
    steps: Final[int]
    corridor_width: Final[int]
    min_room: Final[int]
    max_room: Final[int]
    loops: Final[float]
    def __init__(
        self,
        *,
        width: SupportsIndex | None = ...,
        height: SupportsIndex | None = ...,
        clearance: SupportsIndex | None = ...,
        fraction: SupportsFloat = ...,
        exact: bool = ...,
        steps: SupportsIndex | None = ...,
        corridor_width: SupportsIndex | None = ...,
        min_room: SupportsIndex | None = ...,
        max_room: SupportsIndex | None = ...,
        loops: SupportsFloat = ...,
    ) -> None: ...

class maps_metrics_options(Options):
    exact: Final[bool]
    clearance: Final[int]
    def __init__(
        self,
        *,
        exact: bool = ...,
        clearance: SupportsIndex | None = ...,
    ) -> None: ...

class maps_repair_options(Options):
    clearance: Final[int]
    def __init__(
        self,
        *,
        clearance: SupportsIndex | None = ...,
    ) -> None: ...

class maps_populate_options(Options):
    locks: Final[int]
    max_door: Final[int]
    safe_distance: Final[int]
    clearance: Final[int]
    skip_unfit: Final[bool]
    def __init__(
        self,
        *,
        locks: SupportsIndex | None = ...,
        max_door: SupportsIndex | None = ...,
        safe_distance: SupportsIndex | None = ...,
        clearance: SupportsIndex | None = ...,
        skip_unfit: bool = ...,
    ) -> None: ...

class match3_level_options(Options):
    width: Final[int]
    height: Final[int]
    colors: Final[int]
    move_limit: Final[int]
    specials: Final[bool]
    homing: Final[bool]
    slide: Final[bool]
    weights: Final[int]
    weight_count: Final[int]
    goals: Final[int]
    goal_count: Final[int]
    cells: Final[int]
    board: Final[int]
    special_tiles: Final[int]
    durability: Final[int]
    cages: Final[int]
    jelly: Final[int]
    crates: Final[int]
    spreaders: Final[int]
    through_holes: Final[bool]
    tap: Final[bool]
    tile_points: Final[int]
    cascade_points: Final[int]
    move_points: Final[int]
    points: Final[int]
    point_count: Final[int]
    stars: Final[int]
    star_count: Final[int]
    kinds: Final[int]
    kind_count: Final[int]
    kind_size: Final[int]
    pieces: Final[int]
    timers: Final[int]
    directions: Final[int]
    spawn_cells: Final[int]
    exits: Final[int]
    portals: Final[int]
    portal_count: Final[int]
    conveyors: Final[int]
    conveyor_count: Final[int]
    spawners: Final[int]
    spawner_count: Final[int]
    spawner_size: Final[int]
    def __init__(
        self,
        *,
        width: SupportsIndex | None = ...,
        height: SupportsIndex | None = ...,
        colors: SupportsIndex | None = ...,
        move_limit: SupportsIndex | None = ...,
        specials: bool = ...,
        homing: bool = ...,
        slide: bool = ...,
        weights: int | NDArray[np.int64] | None = ...,
        weight_count: SupportsIndex | None = ...,
        goals: int | NDArray[np.int64] | None = ...,
        goal_count: SupportsIndex | None = ...,
        cells: int | _Bytes | None = ...,
        board: int | _Bytes | None = ...,
        special_tiles: int | _Bytes | None = ...,
        durability: int | _Bytes | None = ...,
        cages: int | _Bytes | None = ...,
        jelly: int | _Bytes | None = ...,
        crates: int | _Bytes | None = ...,
        spreaders: int | _Bytes | None = ...,
        through_holes: bool = ...,
        tap: bool = ...,
        tile_points: SupportsIndex | None = ...,
        cascade_points: SupportsIndex | None = ...,
        move_points: SupportsIndex | None = ...,
        points: int | NDArray[np.int64] | None = ...,
        point_count: SupportsIndex | None = ...,
        stars: int | NDArray[np.int64] | None = ...,
        star_count: SupportsIndex | None = ...,
        kinds: int | NDArray[np.void] | None = ...,
        kind_count: SupportsIndex | None = ...,
        kind_size: SupportsIndex | None = ...,
        pieces: int | _Bytes | None = ...,
        timers: int | _Bytes | None = ...,
        directions: int | _Bytes | None = ...,
        spawn_cells: int | _Bytes | None = ...,
        exits: int | _Bytes | None = ...,
        portals: int | NDArray[np.int32] | None = ...,
        portal_count: SupportsIndex | None = ...,
        conveyors: int | NDArray[np.int32] | None = ...,
        conveyor_count: SupportsIndex | None = ...,
        spawners: int | NDArray[np.void] | None = ...,
        spawner_count: SupportsIndex | None = ...,
        spawner_size: SupportsIndex | None = ...,
    ) -> None: ...

class match3_game_options(Options):
    events: Final[bool]
    history: Final[bool]
    board: Final[int]
    def __init__(
        self,
        *,
        events: bool = ...,
        history: bool = ...,
        board: int | _Bytes | None = ...,
    ) -> None: ...

class match3_hint_options(Options):
    bot: Final[int]
    skill: Final[float]
    def __init__(
        self,
        *,
        bot: SupportsIndex | None = ...,
        skill: SupportsFloat = ...,
    ) -> None: ...

class match3_simulate_options(Options):
    bot: Final[int]
    policy: Final[int]
    user: Final[int]
    skill: Final[float]
    games_per_deal: Final[int]
    booster: Final[int]
    special: Final[int]
    def __init__(
        self,
        *,
        bot: SupportsIndex | None = ...,
        policy: int | None = ...,
        user: int | _Opaque | None = ...,
        skill: SupportsFloat = ...,
        games_per_deal: SupportsIndex | None = ...,
        booster: SupportsIndex | None = ...,
        special: SupportsIndex | None = ...,
    ) -> None: ...

class crossword_layout_options(Options):
    size: Final[int]
    min_length: Final[int]
    max_length: Final[int]
    def __init__(
        self,
        *,
        size: SupportsIndex | None = ...,
        min_length: SupportsIndex | None = ...,
        max_length: SupportsIndex | None = ...,
    ) -> None: ...

class crossword_stage_options(Options):
    stage: Final[int]
    size: Final[int]
    min_length: Final[int]
    max_length: Final[int]
    vocabulary: Final[int]
    hidden: Final[int]
    min_score: Final[int]
    def __init__(
        self,
        *,
        stage: SupportsIndex | None = ...,
        size: SupportsIndex | None = ...,
        min_length: SupportsIndex | None = ...,
        max_length: SupportsIndex | None = ...,
        vocabulary: SupportsIndex | None = ...,
        hidden: SupportsIndex | None = ...,
        min_score: SupportsIndex | None = ...,
    ) -> None: ...

class crossword_pack_options(Options):
    gap: Final[int]
    ramp: Final[int]
    size: Final[int]
    min_length: Final[int]
    max_length: Final[int]
    min_score: Final[int]
    def __init__(
        self,
        *,
        gap: SupportsIndex | None = ...,
        ramp: SupportsIndex | None = ...,
        size: SupportsIndex | None = ...,
        min_length: SupportsIndex | None = ...,
        max_length: SupportsIndex | None = ...,
        min_score: SupportsIndex | None = ...,
    ) -> None: ...

class crossword_fill_options(Options):
    theme: Final[bool]
    work_budget: Final[int]
    min_score: Final[int]
    def __init__(
        self,
        *,
        theme: bool = ...,
        work_budget: SupportsIndex | None = ...,
        min_score: SupportsIndex | None = ...,
    ) -> None: ...

class crossword_arrange_options(Options):
    width: Final[int]
    height: Final[int]
    effort: Final[int]
    min_score: Final[int]
    def __init__(
        self,
        *,
        width: SupportsIndex | None = ...,
        height: SupportsIndex | None = ...,
        effort: SupportsIndex | None = ...,
        min_score: SupportsIndex | None = ...,
    ) -> None: ...

class crossword_puzzle_options(Options):
    entries: Final[int]
    entry_count: Final[int]
    bridges: Final[int]
    blank_order: Final[int]
    circles: Final[int]
    circle_count: Final[int]
    texts: Final[int]
    text_keys: Final[int]
    text_count: Final[int]
    def __init__(
        self,
        *,
        entries: int | NDArray[np.void] | None = ...,
        entry_count: SupportsIndex | None = ...,
        bridges: int | _Bytes | None = ...,
        blank_order: int | NDArray[np.int32] | None = ...,
        circles: int | NDArray[np.int32] | None = ...,
        circle_count: SupportsIndex | None = ...,
        texts: int | _Bytes | None = ...,
        text_keys: int | NDArray[np.int32] | None = ...,
        text_count: SupportsIndex | None = ...,
    ) -> None: ...

class crossword_game_options(Options):
    hints: Final[int]
    history: Final[bool]
    def __init__(
        self,
        *,
        hints: SupportsIndex | None = ...,
        history: bool = ...,
    ) -> None: ...

class yut_rules_options(Options):
    players: Final[int]
    pieces: Final[int]
    at_once: Final[bool]
    flat: Final[float]
    back_do: Final[bool]
    teams: Final[int]
    capture_throws: Final[int]
    finish_on_landing: Final[bool]
    exact_finish: Final[bool]
    optional_shortcuts: Final[bool]
    back_do_retraces: Final[bool]
    back_do_finishes: Final[bool]
    back_do_enters: Final[bool]
    nak: Final[float]
    def __init__(
        self,
        *,
        players: SupportsIndex | None = ...,
        pieces: SupportsIndex | None = ...,
        at_once: bool = ...,
        flat: SupportsFloat = ...,
        back_do: bool = ...,
        teams: SupportsIndex | None = ...,
        capture_throws: SupportsIndex | None = ...,
        finish_on_landing: bool = ...,
        exact_finish: bool = ...,
        optional_shortcuts: bool = ...,
        back_do_retraces: bool = ...,
        back_do_finishes: bool = ...,
        back_do_enters: bool = ...,
        nak: SupportsFloat = ...,
    ) -> None: ...

class yut_position_options(Options):
    stations: Final[int]
    station_count: Final[int]
    player: Final[int]
    bank: Final[int]
    bank_count: Final[int]
    owed: Final[int]
    came_by: Final[int]
    came_by_count: Final[int]
    streams: Final[int]
    def __init__(
        self,
        *,
        stations: int | NDArray[np.int32] | None = ...,
        station_count: SupportsIndex | None = ...,
        player: SupportsIndex | None = ...,
        bank: int | NDArray[np.int32] | None = ...,
        bank_count: SupportsIndex | None = ...,
        owed: SupportsIndex | None = ...,
        came_by: int | NDArray[np.int32] | None = ...,
        came_by_count: SupportsIndex | None = ...,
        streams: int | NDArray[np.uint64] | None = ...,
    ) -> None: ...

class yut_table_options(Options):
    rules: Final[int]
    verify: Final[bool]
    unfinished: Final[bool]
    file_size: Final[int]
    def __init__(
        self,
        *,
        rules: int | yut_rules_options | None = ...,
        verify: bool = ...,
        unfinished: bool = ...,
        file_size: SupportsIndex | None = ...,
    ) -> None: ...

class yut_sweep_options(Options):
    first_block: Final[int]
    block_count: Final[int]
    mover_finished: Final[int]
    snapshot: Final[int]
    snapshot_size: Final[int]
    def __init__(
        self,
        *,
        first_block: SupportsIndex | None = ...,
        block_count: SupportsIndex | None = ...,
        mover_finished: SupportsIndex | None = ...,
        snapshot: int | _Opaque | None = ...,
        snapshot_size: SupportsIndex | None = ...,
    ) -> None: ...

class yut_bot_options(Options):
    bot: Final[int]
    policy: Final[int]
    user: Final[int]
    table: Final[int]
    table_size: Final[int]
    table_rules: Final[int]
    skill: Final[float]
    def __init__(
        self,
        *,
        bot: SupportsIndex | None = ...,
        policy: int | None = ...,
        user: int | _Opaque | None = ...,
        table: int | _Opaque | None = ...,
        table_size: SupportsIndex | None = ...,
        table_rules: int | yut_rules_options | None = ...,
        skill: SupportsFloat = ...,
    ) -> None: ...

class yut_simulate_options(Options):
    bot: Final[int]
    bots: Final[int]
    alternate: Final[bool]
    policy: Final[int]
    user: Final[int]
    table: Final[int]
    table_size: Final[int]
    table_rules: Final[int]
    skill: Final[float]
    skills: Final[int]
    def __init__(
        self,
        *,
        bot: SupportsIndex | None = ...,
        bots: int | NDArray[np.int32] | None = ...,
        alternate: bool = ...,
        policy: int | None = ...,
        user: int | _Opaque | None = ...,
        table: int | _Opaque | None = ...,
        table_size: SupportsIndex | None = ...,
        table_rules: int | yut_rules_options | None = ...,
        skill: SupportsFloat = ...,
        skills: int | NDArray[np.float64] | None = ...,
    ) -> None: ...

def abi_version(
) -> int: ...
def isa_name(
) -> bytes: ...
def status_message(
    status: SupportsIndex,
    /,
) -> bytes: ...
def draw_numbers(
    seed: SupportsIndex,
    index: SupportsIndex,
    numbers: NDArray[np.uint64] | None,
    count: SupportsIndex,
    /,
) -> int: ...
def grid_defaults(
    options: grid_options | None,
    size: SupportsIndex,
    /,
) -> int: ...
def grid_fill_region(
    context: NDArray[np.void] | None,
    options: grid_options | None,
    cells: _Opaque | None,
    cell_size: SupportsIndex,
    height: SupportsIndex,
    width: SupportsIndex,
    row: SupportsIndex,
    col: SupportsIndex,
    mask: _Bytes | None,
    /,
) -> int: ...
def grid_check_connected(
    context: NDArray[np.void] | None,
    options: grid_options | None,
    walls: _Bytes | None,
    count: SupportsIndex,
    height: SupportsIndex,
    width: SupportsIndex,
    connected: _Bytes | None,
    /,
) -> int: ...
def grid_label_regions(
    context: NDArray[np.void] | None,
    options: grid_options | None,
    mask: _Bytes | None,
    height: SupportsIndex,
    width: SupportsIndex,
    labels: NDArray[np.int32] | None,
    /,
) -> int: ...
def grid_find_distances(
    context: NDArray[np.void] | None,
    walls: _Bytes | None,
    height: SupportsIndex,
    width: SupportsIndex,
    sources: NDArray[np.int32] | None,
    source_count: SupportsIndex,
    steps: NDArray[np.int32] | None,
    /,
) -> int: ...
def grid_path_defaults(
    options: grid_path_options | None,
    size: SupportsIndex,
    /,
) -> int: ...
def grid_find_path(
    context: NDArray[np.void] | None,
    options: grid_path_options | None,
    walls: _Opaque | None,
    cell_size: SupportsIndex,
    costs: NDArray[np.float64] | None,
    height: SupportsIndex,
    width: SupportsIndex,
    row: SupportsIndex,
    col: SupportsIndex,
    goal_row: SupportsIndex,
    goal_col: SupportsIndex,
    path: NDArray[np.int32] | None,
    capacity: SupportsIndex,
    length: NDArray[np.float64] | None,
    /,
) -> int: ...
def grid_find_paths(
    context: NDArray[np.void] | None,
    options: grid_path_options | None,
    walls: _Opaque | None,
    cell_size: SupportsIndex,
    costs: NDArray[np.float64] | None,
    height: SupportsIndex,
    width: SupportsIndex,
    starts: NDArray[np.int32] | None,
    goals: NDArray[np.int32] | None,
    count: SupportsIndex,
    paths: NDArray[np.int32] | None,
    capacity: SupportsIndex,
    sizes: NDArray[np.int32] | None,
    lengths: NDArray[np.float64] | None,
    /,
) -> int: ...
def grid_measure_distances(
    context: NDArray[np.void] | None,
    options: grid_path_options | None,
    walls: _Bytes | None,
    costs: NDArray[np.float64] | None,
    count: SupportsIndex,
    height: SupportsIndex,
    width: SupportsIndex,
    sources: NDArray[np.int32] | None,
    source_count: SupportsIndex,
    steps: NDArray[np.int32] | None,
    lengths: NDArray[np.float64] | None,
    /,
) -> int: ...
def flood_solve_defaults(
    options: flood_solve_options | None,
    size: SupportsIndex,
    /,
) -> int: ...
def flood_find_solutions(
    context: NDArray[np.void] | None,
    options: flood_solve_options | None,
    boards: _Bytes | None,
    count: SupportsIndex,
    height: SupportsIndex,
    width: SupportsIndex,
    row: SupportsIndex,
    col: SupportsIndex,
    moves: _Bytes | None,
    results: NDArray[np.void] | None,
    /,
) -> int: ...
def flood_generate_defaults(
    options: flood_generate_options | None,
    size: SupportsIndex,
    /,
) -> int: ...
def flood_make_levels(
    context: NDArray[np.void] | None,
    options: flood_generate_options | None,
    seed: SupportsIndex,
    first: SupportsIndex,
    count: SupportsIndex,
    boards: _Bytes | None,
    pars: NDArray[np.int32] | None,
    moves: _Bytes | None,
    /,
) -> int: ...
def flood_simulate_defaults(
    options: flood_simulate_options | None,
    size: SupportsIndex,
    /,
) -> int: ...
def flood_simulate_games(
    context: NDArray[np.void] | None,
    options: flood_simulate_options | None,
    board: _Bytes | None,
    height: SupportsIndex,
    width: SupportsIndex,
    row: SupportsIndex,
    col: SupportsIndex,
    seed: SupportsIndex,
    first: SupportsIndex,
    count: SupportsIndex,
    won: _Bytes | None,
    moves_used: NDArray[np.int32] | None,
    /,
) -> int: ...
def flood_game_defaults(
    options: flood_game_options | None,
    size: SupportsIndex,
    /,
) -> int: ...
def flood_game_start(
    context: NDArray[np.void] | None,
    options: flood_game_options | None,
    board: _Bytes | None,
    height: SupportsIndex,
    width: SupportsIndex,
    row: SupportsIndex,
    col: SupportsIndex,
    game: _Opaque | None,
    /,
) -> int: ...
def flood_game_play(
    context: NDArray[np.void] | None,
    game: _Opaque | None,
    color: SupportsIndex,
    /,
) -> int: ...
def flood_game_undo(
    context: NDArray[np.void] | None,
    game: _Opaque | None,
    /,
) -> int: ...
def flood_hint_defaults(
    options: flood_hint_options | None,
    size: SupportsIndex,
    /,
) -> int: ...
def flood_game_hint(
    context: NDArray[np.void] | None,
    options: flood_hint_options | None,
    game: _Opaque | None,
    /,
) -> int: ...
def flood_game_finish(
    game: _Opaque | None,
    moves: _Bytes | None,
    capacity: SupportsIndex,
    /,
) -> int: ...
def flood_game_set_finish(
    game: _Opaque | None,
    moves: _Bytes | None,
    count: SupportsIndex,
    /,
) -> int: ...
def flood_game_outcome(
    game: _Opaque | None,
    /,
) -> int: ...
def flood_game_describe(
    game: _Opaque | None,
    info: NDArray[np.void] | None,
    info_size: SupportsIndex,
    /,
) -> int: ...
def flood_game_moves(
    game: _Opaque | None,
    moves: _Bytes | None,
    capacity: SupportsIndex,
    /,
) -> int: ...
def flood_game_read(
    context: NDArray[np.void] | None,
    game: _Opaque | None,
    height: SupportsIndex,
    width: SupportsIndex,
    board: _Bytes | None,
    owned: _Bytes | None,
    first_board: _Bytes | None,
    /,
) -> int: ...
def flood_game_cell(
    context: NDArray[np.void] | None,
    game: _Opaque | None,
    row: SupportsIndex,
    col: SupportsIndex,
    /,
) -> int: ...
def flood_game_useful_colors(
    context: NDArray[np.void] | None,
    game: _Opaque | None,
    useful: _Bytes | None,
    colors: SupportsIndex,
    /,
) -> int: ...
def flood_game_save(
    context: NDArray[np.void] | None,
    game: _Opaque | None,
    data: _Opaque | None,
    /,
) -> int: ...
def flood_game_load(
    context: NDArray[np.void] | None,
    data: _Opaque | None,
    game: _Opaque | None,
    /,
) -> int: ...
def maps_scatter_defaults(
    options: maps_scatter_options | None,
    size: SupportsIndex,
    /,
) -> int: ...
def maps_make_scatter(
    context: NDArray[np.void] | None,
    options: maps_scatter_options | None,
    seed: SupportsIndex,
    first: SupportsIndex,
    count: SupportsIndex,
    walls: _Bytes | None,
    /,
) -> int: ...
def maps_caves_defaults(
    options: maps_caves_options | None,
    size: SupportsIndex,
    /,
) -> int: ...
def maps_make_caves(
    context: NDArray[np.void] | None,
    options: maps_caves_options | None,
    seed: SupportsIndex,
    first: SupportsIndex,
    count: SupportsIndex,
    walls: _Bytes | None,
    /,
) -> int: ...
def maps_rooms_defaults(
    options: maps_rooms_options | None,
    size: SupportsIndex,
    /,
) -> int: ...
def maps_make_rooms(
    context: NDArray[np.void] | None,
    options: maps_rooms_options | None,
    seed: SupportsIndex,
    first: SupportsIndex,
    count: SupportsIndex,
    walls: _Bytes | None,
    rooms: NDArray[np.int32] | None,
    room_capacity: SupportsIndex,
    room_counts: NDArray[np.int32] | None,
    /,
) -> int: ...
def maps_max_rooms(
    options: maps_rooms_options | None,
    /,
) -> int: ...
def maps_maze_defaults(
    options: maps_maze_options | None,
    size: SupportsIndex,
    /,
) -> int: ...
def maps_make_maze(
    context: NDArray[np.void] | None,
    options: maps_maze_options | None,
    seed: SupportsIndex,
    first: SupportsIndex,
    count: SupportsIndex,
    walls: _Bytes | None,
    /,
) -> int: ...
def maps_maze_openings(
    options: maps_maze_options | None,
    cells: NDArray[np.int32] | None,
    /,
) -> int: ...
def maps_chunk_defaults(
    options: maps_chunk_options | None,
    size: SupportsIndex,
    /,
) -> int: ...
def maps_make_chunks(
    context: NDArray[np.void] | None,
    options: maps_chunk_options | None,
    kind: SupportsIndex,
    seed: SupportsIndex,
    positions: NDArray[np.int64] | None,
    count: SupportsIndex,
    walls: _Bytes | None,
    /,
) -> int: ...
def maps_metrics_defaults(
    options: maps_metrics_options | None,
    size: SupportsIndex,
    /,
) -> int: ...
def maps_find_metrics(
    context: NDArray[np.void] | None,
    options: maps_metrics_options | None,
    walls: _Bytes | None,
    count: SupportsIndex,
    height: SupportsIndex,
    width: SupportsIndex,
    metrics: NDArray[np.void] | None,
    /,
) -> int: ...
def maps_join_regions(
    context: NDArray[np.void] | None,
    walls: _Bytes | None,
    height: SupportsIndex,
    width: SupportsIndex,
    repaired: _Bytes | None,
    /,
) -> int: ...
def maps_repair_defaults(
    options: maps_repair_options | None,
    size: SupportsIndex,
    /,
) -> int: ...
def maps_repair_batch(
    context: NDArray[np.void] | None,
    options: maps_repair_options | None,
    walls: _Bytes | None,
    count: SupportsIndex,
    height: SupportsIndex,
    width: SupportsIndex,
    repaired: _Bytes | None,
    /,
) -> int: ...
def maps_find_blocked(
    context: NDArray[np.void] | None,
    walls: _Bytes | None,
    height: SupportsIndex,
    width: SupportsIndex,
    clearance: SupportsIndex,
    blocked: _Bytes | None,
    /,
) -> int: ...
def maps_edit_start(
    context: NDArray[np.void] | None,
    cells: _Bytes | None,
    height: SupportsIndex,
    width: SupportsIndex,
    editor: _Opaque | None,
    /,
) -> int: ...
def maps_edit_can_place(
    editor: _Opaque | None,
    row: SupportsIndex,
    col: SupportsIndex,
    /,
) -> int: ...
def maps_edit_place(
    editor: _Opaque | None,
    row: SupportsIndex,
    col: SupportsIndex,
    /,
) -> int: ...
def maps_edit_remove(
    context: NDArray[np.void] | None,
    editor: _Opaque | None,
    row: SupportsIndex,
    col: SupportsIndex,
    /,
) -> int: ...
def maps_edit_read(
    context: NDArray[np.void] | None,
    editor: _Opaque | None,
    walls: _Bytes | None,
    placeable: _Bytes | None,
    /,
) -> int: ...
def maps_populate_defaults(
    options: maps_populate_options | None,
    size: SupportsIndex,
    /,
) -> int: ...
def maps_populate(
    context: NDArray[np.void] | None,
    options: maps_populate_options | None,
    walls: _Bytes | None,
    count: SupportsIndex,
    height: SupportsIndex,
    width: SupportsIndex,
    kinds: NDArray[np.int32] | None,
    kind_count: SupportsIndex,
    seed: SupportsIndex,
    first: SupportsIndex,
    levels: NDArray[np.void] | None,
    keys: NDArray[np.int32] | None,
    doors: NDArray[np.int32] | None,
    spawns: NDArray[np.int32] | None,
    /,
) -> int: ...
def match3_find_matches(
    context: NDArray[np.void] | None,
    boards: _Opaque | None,
    cell_size: SupportsIndex,
    count: SupportsIndex,
    height: SupportsIndex,
    width: SupportsIndex,
    matched: _Bytes | None,
    /,
) -> int: ...
def match3_find_run_lengths(
    context: NDArray[np.void] | None,
    boards: _Opaque | None,
    cell_size: SupportsIndex,
    count: SupportsIndex,
    height: SupportsIndex,
    width: SupportsIndex,
    across: NDArray[np.int32] | None,
    down: NDArray[np.int32] | None,
    /,
) -> int: ...
def match3_find_match_types(
    context: NDArray[np.void] | None,
    boards: _Opaque | None,
    cell_size: SupportsIndex,
    count: SupportsIndex,
    height: SupportsIndex,
    width: SupportsIndex,
    types: _Bytes | None,
    /,
) -> int: ...
def match3_kind_defaults(
    kind: NDArray[np.void] | None,
    size: SupportsIndex,
    /,
) -> int: ...
def match3_spawner_defaults(
    spawner: NDArray[np.void] | None,
    size: SupportsIndex,
    /,
) -> int: ...
def match3_goal_name(
    goal: SupportsIndex,
    /,
) -> bytes: ...
def match3_level_defaults(
    options: match3_level_options | None,
    size: SupportsIndex,
    /,
) -> int: ...
def match3_level_make(
    options: match3_level_options | None,
    level: _Opaque | None,
    /,
) -> int: ...
def match3_level_save(
    level: _Opaque | None,
    data: _Opaque | None,
    /,
) -> int: ...
def match3_level_load(
    data: _Opaque | None,
    level: _Opaque | None,
    /,
) -> int: ...
def match3_level_describe(
    level: _Opaque | None,
    info: NDArray[np.void] | None,
    info_size: SupportsIndex,
    /,
) -> int: ...
def match3_level_read(
    level: _Opaque | None,
    layer: SupportsIndex,
    grid: _Bytes | None,
    /,
) -> int: ...
def match3_level_part(
    level: _Opaque | None,
    part: SupportsIndex,
    data: _Opaque | None,
    /,
) -> int: ...
def match3_level_kind(
    level: _Opaque | None,
    piece: SupportsIndex,
    kind: NDArray[np.void] | None,
    kind_size: SupportsIndex,
    /,
) -> int: ...
def match3_level_flow(
    level: _Opaque | None,
    which: SupportsIndex,
    grid: _Bytes | None,
    /,
) -> int: ...
def match3_level_shape(
    level: _Opaque | None,
    cells: _Bytes | None,
    fillable: _Bytes | None,
    /,
) -> int: ...
def match3_game_defaults(
    options: match3_game_options | None,
    size: SupportsIndex,
    /,
) -> int: ...
def match3_game_start(
    options: match3_game_options | None,
    level: _Opaque | None,
    seed: SupportsIndex,
    index: SupportsIndex,
    game: _Opaque | None,
    /,
) -> int: ...
def match3_game_legal_moves(
    level: _Opaque | None,
    game: _Opaque | None,
    moves: _Bytes | None,
    /,
) -> int: ...
def match3_game_can_swap(
    level: _Opaque | None,
    game: _Opaque | None,
    row: SupportsIndex,
    col: SupportsIndex,
    to_row: SupportsIndex,
    to_col: SupportsIndex,
    /,
) -> int: ...
def match3_game_swap(
    level: _Opaque | None,
    game: _Opaque | None,
    row: SupportsIndex,
    col: SupportsIndex,
    to_row: SupportsIndex,
    to_col: SupportsIndex,
    events: NDArray[np.void] | None,
    capacity: SupportsIndex,
    /,
) -> int: ...
def match3_game_tap(
    level: _Opaque | None,
    game: _Opaque | None,
    row: SupportsIndex,
    col: SupportsIndex,
    events: NDArray[np.void] | None,
    capacity: SupportsIndex,
    /,
) -> int: ...
def match3_game_use(
    level: _Opaque | None,
    game: _Opaque | None,
    booster: SupportsIndex,
    row: SupportsIndex,
    col: SupportsIndex,
    to_row: SupportsIndex,
    to_col: SupportsIndex,
    events: NDArray[np.void] | None,
    capacity: SupportsIndex,
    /,
) -> int: ...
def match3_game_add_special(
    level: _Opaque | None,
    game: _Opaque | None,
    special: SupportsIndex,
    events: NDArray[np.void] | None,
    capacity: SupportsIndex,
    /,
) -> int: ...
def match3_game_add_moves(
    level: _Opaque | None,
    game: _Opaque | None,
    count: SupportsIndex,
    /,
) -> int: ...
def match3_game_replay(
    context: NDArray[np.void] | None,
    level: _Opaque | None,
    game: _Opaque | None,
    moves: _Bytes | None,
    count: SupportsIndex,
    /,
) -> int: ...
def match3_game_verify(
    context: NDArray[np.void] | None,
    level: _Opaque | None,
    game: _Opaque | None,
    moves: _Bytes | None,
    count: SupportsIndex,
    verdict: NDArray[np.void] | None,
    verdict_size: SupportsIndex,
    /,
) -> int: ...
def match3_game_reseed(
    level: _Opaque | None,
    game: _Opaque | None,
    seed: SupportsIndex,
    /,
) -> int: ...
def match3_game_describe(
    level: _Opaque | None,
    game: _Opaque | None,
    info: NDArray[np.void] | None,
    info_size: SupportsIndex,
    /,
) -> int: ...
def match3_game_read(
    level: _Opaque | None,
    game: _Opaque | None,
    layer: SupportsIndex,
    grid: _Bytes | None,
    /,
) -> int: ...
def match3_game_read_pieces(
    level: _Opaque | None,
    game: _Opaque | None,
    piece: SupportsIndex,
    grid: _Bytes | None,
    /,
) -> int: ...
def match3_game_tile_ids(
    level: _Opaque | None,
    game: _Opaque | None,
    ids: NDArray[np.uint32] | None,
    /,
) -> int: ...
def match3_game_goals_left(
    level: _Opaque | None,
    game: _Opaque | None,
    goals_left: NDArray[np.int32] | None,
    goal_count: SupportsIndex,
    /,
) -> int: ...
def match3_game_read_deal(
    level: _Opaque | None,
    game: _Opaque | None,
    seed: NDArray[np.uint64] | None,
    index: NDArray[np.uint64] | None,
    board: _Bytes | None,
    /,
) -> int: ...
def match3_game_read_moves(
    level: _Opaque | None,
    game: _Opaque | None,
    moves: _Bytes | None,
    capacity: SupportsIndex,
    /,
) -> int: ...
def match3_game_undo(
    context: NDArray[np.void] | None,
    level: _Opaque | None,
    game: _Opaque | None,
    move: _Bytes | None,
    /,
) -> int: ...
def match3_game_save(
    level: _Opaque | None,
    game: _Opaque | None,
    data: _Opaque | None,
    /,
) -> int: ...
def match3_game_load(
    context: NDArray[np.void] | None,
    level: _Opaque | None,
    data: _Opaque | None,
    game: _Opaque | None,
    /,
) -> int: ...
def match3_read_replay(
    level: _Opaque | None,
    data: _Opaque | None,
    seed: NDArray[np.uint64] | None,
    index: NDArray[np.uint64] | None,
    board: _Bytes | None,
    moves: _Bytes | None,
    capacity: SupportsIndex,
    /,
) -> int: ...
def match3_hint_defaults(
    options: match3_hint_options | None,
    size: SupportsIndex,
    /,
) -> int: ...
def match3_game_hint(
    context: NDArray[np.void] | None,
    options: match3_hint_options | None,
    level: _Opaque | None,
    game: _Opaque | None,
    move: _Bytes | None,
    /,
) -> int: ...
def match3_simulate_defaults(
    options: match3_simulate_options | None,
    size: SupportsIndex,
    /,
) -> int: ...
def match3_simulate_games(
    context: NDArray[np.void] | None,
    options: match3_simulate_options | None,
    level: _Opaque | None,
    seed: SupportsIndex,
    first: SupportsIndex,
    count: SupportsIndex,
    results: NDArray[np.void] | None,
    result_size: SupportsIndex,
    goals_left: NDArray[np.int32] | None,
    goal_count: SupportsIndex,
    heat: NDArray[np.int64] | None,
    /,
) -> int: ...
def match3_simulate_moves(
    context: NDArray[np.void] | None,
    options: match3_simulate_options | None,
    level: _Opaque | None,
    seed: SupportsIndex,
    index: SupportsIndex,
    moves: _Bytes | None,
    capacity: SupportsIndex,
    /,
) -> int: ...
def match3_batch_step(
    context: NDArray[np.void] | None,
    level: _Opaque | None,
    games: _Opaque | None,
    count: SupportsIndex,
    actions: NDArray[np.int32] | None,
    seeds: NDArray[np.uint64] | None,
    indexes: NDArray[np.uint64] | None,
    steps: NDArray[np.void] | None,
    /,
) -> int: ...
def match3_batch_observe(
    context: NDArray[np.void] | None,
    level: _Opaque | None,
    games: _Opaque | None,
    count: SupportsIndex,
    grids: _Bytes | None,
    grid_count: SupportsIndex,
    legal: _Bytes | None,
    goals_left: NDArray[np.int32] | None,
    goal_count: SupportsIndex,
    /,
) -> int: ...
def crossword_find_empty_runs(
    context: NDArray[np.void] | None,
    marks: _Bytes | None,
    count: SupportsIndex,
    height: SupportsIndex,
    width: SupportsIndex,
    slots: SupportsIndex,
    rows: _Bytes | None,
    cols: _Bytes | None,
    lengths: _Bytes | None,
    across: _Bytes | None,
    max_length: SupportsIndex,
    room: _Bytes | None,
    /,
) -> int: ...
def crossword_layout_defaults(
    options: crossword_layout_options | None,
    size: SupportsIndex,
    /,
) -> int: ...
def crossword_layout_capacity(
    options: crossword_layout_options | None,
    /,
) -> int: ...
def crossword_make_layouts(
    context: NDArray[np.void] | None,
    options: crossword_layout_options | None,
    seed: SupportsIndex,
    first: SupportsIndex,
    count: SupportsIndex,
    marks: _Bytes | None,
    slots: _Bytes | None,
    slot_counts: NDArray[np.int32] | None,
    /,
) -> int: ...
def crossword_list_build(
    context: NDArray[np.void] | None,
    letters: NDArray[np.uint32] | None,
    lengths: _Bytes | None,
    scores: _Bytes | None,
    count: SupportsIndex,
    words: _Opaque | None,
    /,
) -> int: ...
def crossword_list_set_floor(
    words: _Opaque | None,
    score: SupportsIndex,
    /,
) -> int: ...
def crossword_list_check(
    context: NDArray[np.void] | None,
    words: _Opaque | None,
    /,
) -> int: ...
def crossword_list_count(
    words: _Opaque | None,
    length: SupportsIndex,
    /,
) -> int: ...
def crossword_list_get(
    words: _Opaque | None,
    length: SupportsIndex,
    first: SupportsIndex,
    count: SupportsIndex,
    letters: NDArray[np.uint32] | None,
    /,
) -> int: ...
def crossword_list_scores(
    words: _Opaque | None,
    scores: _Bytes | None,
    /,
) -> int: ...
def crossword_list_find(
    words: _Opaque | None,
    letters: NDArray[np.uint32] | None,
    length: SupportsIndex,
    /,
) -> int: ...
def crossword_find_entries(
    grid: NDArray[np.uint32] | None,
    height: SupportsIndex,
    width: SupportsIndex,
    entries: NDArray[np.void] | None,
    /,
) -> int: ...
def crossword_stage_defaults(
    options: crossword_stage_options | None,
    size: SupportsIndex,
    /,
) -> int: ...
def crossword_stage_size(
    options: crossword_stage_options | None,
    /,
) -> int: ...
def crossword_make_stages(
    context: NDArray[np.void] | None,
    options: crossword_stage_options | None,
    words: _Opaque | None,
    seed: SupportsIndex,
    first: SupportsIndex,
    count: SupportsIndex,
    grids: NDArray[np.uint32] | None,
    blanks: _Bytes | None,
    trays: NDArray[np.uint32] | None,
    /,
) -> int: ...
def crossword_pack_defaults(
    options: crossword_pack_options | None,
    size: SupportsIndex,
    /,
) -> int: ...
def crossword_make_pack_stages(
    context: NDArray[np.void] | None,
    options: crossword_pack_options | None,
    words: _Opaque | None,
    seed: SupportsIndex,
    first: SupportsIndex,
    count: SupportsIndex,
    uses: NDArray[np.void] | None,
    grids: NDArray[np.uint32] | None,
    blanks: _Bytes | None,
    trays: NDArray[np.uint32] | None,
    difficulty: NDArray[np.float64] | None,
    /,
) -> int: ...
def crossword_fill_defaults(
    options: crossword_fill_options | None,
    size: SupportsIndex,
    /,
) -> int: ...
def crossword_fill_pattern(
    context: NDArray[np.void] | None,
    options: crossword_fill_options | None,
    words: _Opaque | None,
    seed: SupportsIndex,
    grid: NDArray[np.uint32] | None,
    height: SupportsIndex,
    width: SupportsIndex,
    /,
) -> int: ...
def crossword_arrange_defaults(
    options: crossword_arrange_options | None,
    size: SupportsIndex,
    /,
) -> int: ...
def crossword_arrange_words(
    context: NDArray[np.void] | None,
    options: crossword_arrange_options | None,
    letters: NDArray[np.uint32] | None,
    lengths: _Bytes | None,
    count: SupportsIndex,
    bridges: _Opaque | None,
    seed: SupportsIndex,
    grid: NDArray[np.uint32] | None,
    placed: _Bytes | None,
    /,
) -> int: ...
def crossword_puzzle_defaults(
    options: crossword_puzzle_options | None,
    size: SupportsIndex,
    /,
) -> int: ...
def crossword_puzzle_save(
    options: crossword_puzzle_options | None,
    grid: NDArray[np.uint32] | None,
    blanks: _Bytes | None,
    height: SupportsIndex,
    width: SupportsIndex,
    tray: NDArray[np.uint32] | None,
    tiles: SupportsIndex,
    data: _Opaque | None,
    /,
) -> int: ...
def crossword_puzzle_open(
    puzzle: _Opaque | None,
    info: NDArray[np.void] | None,
    info_size: SupportsIndex,
    /,
) -> int: ...
def crossword_puzzle_read(
    puzzle: _Opaque | None,
    grid: NDArray[np.uint32] | None,
    blanks: _Bytes | None,
    tray: NDArray[np.uint32] | None,
    entries: NDArray[np.void] | None,
    bridges: _Bytes | None,
    /,
) -> int: ...
def crossword_puzzle_cells(
    puzzle: _Opaque | None,
    kind: SupportsIndex,
    cells: NDArray[np.int32] | None,
    capacity: SupportsIndex,
    /,
) -> int: ...
def crossword_puzzle_text(
    puzzle: _Opaque | None,
    kind: SupportsIndex,
    index: SupportsIndex,
    text: _Opaque | None,
    /,
) -> int: ...
def crossword_game_defaults(
    options: crossword_game_options | None,
    size: SupportsIndex,
    /,
) -> int: ...
def crossword_game_start(
    options: crossword_game_options | None,
    puzzle: _Opaque | None,
    game: _Opaque | None,
    /,
) -> int: ...
def crossword_game_save(
    game: _Opaque | None,
    data: _Opaque | None,
    /,
) -> int: ...
def crossword_game_load(
    options: crossword_game_options | None,
    data: _Opaque | None,
    game: _Opaque | None,
    /,
) -> int: ...
def crossword_game_puzzle(
    game: _Opaque | None,
    data: _Opaque | None,
    /,
) -> int: ...
def crossword_game_place(
    game: _Opaque | None,
    row: SupportsIndex,
    col: SupportsIndex,
    tile: SupportsIndex,
    /,
) -> int: ...
def crossword_game_place_letter(
    game: _Opaque | None,
    row: SupportsIndex,
    col: SupportsIndex,
    letter: SupportsIndex,
    /,
) -> int: ...
def crossword_game_remove(
    game: _Opaque | None,
    row: SupportsIndex,
    col: SupportsIndex,
    /,
) -> int: ...
def crossword_game_hint(
    game: _Opaque | None,
    /,
) -> int: ...
def crossword_game_hint_at(
    game: _Opaque | None,
    row: SupportsIndex,
    col: SupportsIndex,
    /,
) -> int: ...
def crossword_game_undo(
    game: _Opaque | None,
    /,
) -> int: ...
def crossword_game_won(
    game: _Opaque | None,
    /,
) -> int: ...
def crossword_game_shown(
    game: _Opaque | None,
    row: SupportsIndex,
    col: SupportsIndex,
    /,
) -> int: ...
def crossword_game_cell_flags(
    game: _Opaque | None,
    row: SupportsIndex,
    col: SupportsIndex,
    /,
) -> int: ...
def crossword_game_cell_of(
    game: _Opaque | None,
    tile: SupportsIndex,
    /,
) -> int: ...
def crossword_game_describe(
    game: _Opaque | None,
    info: NDArray[np.void] | None,
    info_size: SupportsIndex,
    /,
) -> int: ...
def crossword_game_read(
    game: _Opaque | None,
    shown: NDArray[np.uint32] | None,
    movable: _Bytes | None,
    tray: NDArray[np.uint32] | None,
    /,
) -> int: ...
def crossword_game_moves(
    game: _Opaque | None,
    moves: NDArray[np.int32] | None,
    capacity: SupportsIndex,
    /,
) -> int: ...
def yut_rules_defaults(
    options: yut_rules_options | None,
    size: SupportsIndex,
    /,
) -> int: ...
def yut_rules_check(
    rules: yut_rules_options | None,
    /,
) -> int: ...
def yut_rules_chances(
    rules: yut_rules_options | None,
    chances: NDArray[np.float64] | None,
    /,
) -> int: ...
def yut_rules_destinations(
    rules: yut_rules_options | None,
    station: SupportsIndex,
    steps: SupportsIndex,
    came_from: SupportsIndex,
    targets: NDArray[np.int32] | None,
    /,
) -> int: ...
def yut_position_defaults(
    options: yut_position_options | None,
    size: SupportsIndex,
    /,
) -> int: ...
def yut_position_check(
    position: yut_position_options | None,
    /,
) -> int: ...
def yut_game_start(
    rules: yut_rules_options | None,
    seed: SupportsIndex,
    index: SupportsIndex,
    game: _Opaque | None,
    /,
) -> int: ...
def yut_game_set_position(
    game: _Opaque | None,
    position: yut_position_options | None,
    /,
) -> int: ...
def yut_game_rules(
    game: _Opaque | None,
    rules: yut_rules_options | None,
    /,
) -> int: ...
def yut_game_describe(
    game: _Opaque | None,
    info: NDArray[np.void] | None,
    info_size: SupportsIndex,
    /,
) -> int: ...
def yut_game_board(
    game: _Opaque | None,
    pieces: _Bytes | None,
    trails: _Bytes | None,
    /,
) -> int: ...
def yut_game_legal_moves(
    game: _Opaque | None,
    moves: NDArray[np.void] | None,
    /,
) -> int: ...
def yut_game_throw(
    game: _Opaque | None,
    steps: SupportsIndex,
    events: NDArray[np.void] | None,
    /,
) -> int: ...
def yut_game_play(
    game: _Opaque | None,
    steps: SupportsIndex,
    source: SupportsIndex,
    target: SupportsIndex,
    events: NDArray[np.void] | None,
    /,
) -> int: ...
def yut_game_save(
    game: _Opaque | None,
    data: _Opaque | None,
    /,
) -> int: ...
def yut_game_load(
    data: _Opaque | None,
    game: _Opaque | None,
    /,
) -> int: ...
def yut_table_defaults(
    options: yut_table_options | None,
    size: SupportsIndex,
    /,
) -> int: ...
def yut_table_check(
    context: NDArray[np.void] | None,
    options: yut_table_options | None,
    table: _Opaque | None,
    rules: yut_rules_options | None,
    info: NDArray[np.void] | None,
    info_size: SupportsIndex,
    /,
) -> int: ...
def yut_table_checksum(
    context: NDArray[np.void] | None,
    rules: yut_rules_options | None,
    values: _Opaque | None,
    /,
) -> int: ...
def yut_solver_measure(
    rules: yut_rules_options | None,
    layout: NDArray[np.void] | None,
    layout_size: SupportsIndex,
    /,
) -> int: ...
def yut_solver_start(
    context: NDArray[np.void] | None,
    rules: yut_rules_options | None,
    solver: _Opaque | None,
    /,
) -> int: ...
def yut_sweep_defaults(
    options: yut_sweep_options | None,
    size: SupportsIndex,
    /,
) -> int: ...
def yut_solver_sweep(
    context: NDArray[np.void] | None,
    options: yut_sweep_options | None,
    solver: _Opaque | None,
    block: SupportsIndex,
    values: _Opaque | None,
    store: _Opaque | None,
    scratch: _Opaque | None,
    change: NDArray[np.float32] | None,
    /,
) -> int: ...
def yut_expert_covers(
    rules: yut_rules_options | None,
    /,
) -> int: ...
def yut_bot_defaults(
    options: yut_bot_options | None,
    size: SupportsIndex,
    /,
) -> int: ...
def yut_game_hint(
    context: NDArray[np.void] | None,
    options: yut_bot_options | None,
    game: _Opaque | None,
    move: NDArray[np.void] | None,
    /,
) -> int: ...
def yut_game_advise(
    context: NDArray[np.void] | None,
    options: yut_bot_options | None,
    game: _Opaque | None,
    chance: NDArray[np.float64] | None,
    moves: NDArray[np.void] | None,
    move_chances: NDArray[np.float64] | None,
    /,
) -> int: ...
def yut_simulate_defaults(
    options: yut_simulate_options | None,
    size: SupportsIndex,
    /,
) -> int: ...
def yut_simulate_games(
    context: NDArray[np.void] | None,
    rules: yut_rules_options | None,
    options: yut_simulate_options | None,
    seed: SupportsIndex,
    first: SupportsIndex,
    count: SupportsIndex,
    results: NDArray[np.void] | None,
    given_away: NDArray[np.float64] | None,
    /,
) -> int: ...
def pack_save(
    game: SupportsIndex,
    levels: _Bytes | None,
    ends: NDArray[np.int64] | None,
    difficulty: NDArray[np.float64] | None,
    count: SupportsIndex,
    data: _Opaque | None,
    /,
) -> int: ...
def pack_open(
    pack: _Opaque | None,
    game: SupportsIndex,
    /,
) -> int: ...
def pack_level(
    pack: _Opaque | None,
    index: SupportsIndex,
    level: _Opaque | None,
    difficulty: NDArray[np.float64] | None,
    /,
) -> int: ...
def grid_flood_fill(
    context: NDArray[np.void] | None,
    cells: _Opaque | None,
    cell_size: SupportsIndex,
    height: SupportsIndex,
    width: SupportsIndex,
    row: SupportsIndex,
    col: SupportsIndex,
    connectivity: SupportsIndex,
    mask: _Bytes | None,
    /,
) -> int: ...
def grid_is_connected(
    context: NDArray[np.void] | None,
    walls: _Bytes | None,
    count: SupportsIndex,
    height: SupportsIndex,
    width: SupportsIndex,
    connectivity: SupportsIndex,
    connected: _Bytes | None,
    /,
) -> int: ...
def grid_label(
    context: NDArray[np.void] | None,
    mask: _Bytes | None,
    height: SupportsIndex,
    width: SupportsIndex,
    connectivity: SupportsIndex,
    labels: NDArray[np.int32] | None,
    /,
) -> int: ...
def grid_distances(
    context: NDArray[np.void] | None,
    walls: _Bytes | None,
    height: SupportsIndex,
    width: SupportsIndex,
    sources: NDArray[np.int32] | None,
    source_count: SupportsIndex,
    steps: NDArray[np.int32] | None,
    /,
) -> int: ...
def grid_path(
    steps: NDArray[np.int32] | None,
    height: SupportsIndex,
    width: SupportsIndex,
    row: SupportsIndex,
    col: SupportsIndex,
    path: NDArray[np.int32] | None,
    capacity: SupportsIndex,
    /,
) -> int: ...
def flood_start(
    context: NDArray[np.void] | None,
    game: NDArray[np.void] | None,
    board: _Bytes | None,
    links: NDArray[np.int32] | None,
    height: SupportsIndex,
    width: SupportsIndex,
    row: SupportsIndex,
    col: SupportsIndex,
    /,
) -> int: ...
def flood_play(
    context: NDArray[np.void] | None,
    game: NDArray[np.void] | None,
    board: _Bytes | None,
    links: NDArray[np.int32] | None,
    color: SupportsIndex,
    /,
) -> int: ...
def flood_solve(
    context: NDArray[np.void] | None,
    boards: _Bytes | None,
    count: SupportsIndex,
    height: SupportsIndex,
    width: SupportsIndex,
    row: SupportsIndex,
    col: SupportsIndex,
    options: NDArray[np.void] | None,
    moves: _Bytes | None,
    results: NDArray[np.void] | None,
    /,
) -> int: ...
def flood_generate(
    context: NDArray[np.void] | None,
    height: SupportsIndex,
    width: SupportsIndex,
    colors: SupportsIndex,
    row: SupportsIndex,
    col: SupportsIndex,
    par: SupportsIndex,
    attempts: SupportsIndex,
    options: NDArray[np.void] | None,
    seed: SupportsIndex,
    first: SupportsIndex,
    count: SupportsIndex,
    boards: _Bytes | None,
    pars: NDArray[np.int32] | None,
    moves: _Bytes | None,
    /,
) -> int: ...
def maps_scatter(
    context: NDArray[np.void] | None,
    height: SupportsIndex,
    width: SupportsIndex,
    fraction: SupportsFloat,
    flags: SupportsIndex,
    seed: SupportsIndex,
    first: SupportsIndex,
    count: SupportsIndex,
    walls: _Bytes | None,
    /,
) -> int: ...
def maps_scatter_around(
    context: NDArray[np.void] | None,
    height: SupportsIndex,
    width: SupportsIndex,
    fraction: SupportsFloat,
    flags: SupportsIndex,
    symmetry: SupportsIndex,
    fixed: _Bytes | None,
    seed: SupportsIndex,
    first: SupportsIndex,
    count: SupportsIndex,
    walls: _Bytes | None,
    /,
) -> int: ...
def maps_caves(
    context: NDArray[np.void] | None,
    height: SupportsIndex,
    width: SupportsIndex,
    fraction: SupportsFloat,
    steps: SupportsIndex,
    corridor_width: SupportsIndex,
    seed: SupportsIndex,
    first: SupportsIndex,
    count: SupportsIndex,
    walls: _Bytes | None,
    /,
) -> int: ...
def maps_rooms(
    context: NDArray[np.void] | None,
    height: SupportsIndex,
    width: SupportsIndex,
    min_room: SupportsIndex,
    max_room: SupportsIndex,
    corridor_width: SupportsIndex,
    loops: SupportsFloat,
    seed: SupportsIndex,
    first: SupportsIndex,
    count: SupportsIndex,
    walls: _Bytes | None,
    rooms: NDArray[np.int32] | None,
    room_capacity: SupportsIndex,
    room_counts: NDArray[np.int32] | None,
    /,
) -> int: ...
def maps_maze(
    context: NDArray[np.void] | None,
    height: SupportsIndex,
    width: SupportsIndex,
    corridor_width: SupportsIndex,
    loops: SupportsFloat,
    seed: SupportsIndex,
    first: SupportsIndex,
    count: SupportsIndex,
    walls: _Bytes | None,
    /,
) -> int: ...
def maps_measure(
    context: NDArray[np.void] | None,
    walls: _Bytes | None,
    count: SupportsIndex,
    height: SupportsIndex,
    width: SupportsIndex,
    exact: SupportsIndex,
    metrics: NDArray[np.void] | None,
    /,
) -> int: ...
def maps_repair(
    context: NDArray[np.void] | None,
    walls: _Bytes | None,
    height: SupportsIndex,
    width: SupportsIndex,
    repaired: _Bytes | None,
    /,
) -> int: ...
def maps_editor_length(
    height: SupportsIndex,
    width: SupportsIndex,
    /,
) -> int: ...
def maps_editor_open(
    context: NDArray[np.void] | None,
    editor: NDArray[np.uint32] | None,
    length: SupportsIndex,
    cells: _Bytes | None,
    height: SupportsIndex,
    width: SupportsIndex,
    /,
) -> int: ...
def maps_editor_can_place(
    editor: NDArray[np.uint32] | None,
    row: SupportsIndex,
    col: SupportsIndex,
    /,
) -> int: ...
def maps_editor_place(
    editor: NDArray[np.uint32] | None,
    row: SupportsIndex,
    col: SupportsIndex,
    /,
) -> int: ...
def maps_editor_remove(
    context: NDArray[np.void] | None,
    editor: NDArray[np.uint32] | None,
    row: SupportsIndex,
    col: SupportsIndex,
    /,
) -> int: ...
def maps_editor_read(
    context: NDArray[np.void] | None,
    editor: NDArray[np.uint32] | None,
    walls: _Bytes | None,
    placeable: _Bytes | None,
    /,
) -> int: ...
def match3_scan(
    context: NDArray[np.void] | None,
    boards: _Opaque | None,
    cell_size: SupportsIndex,
    count: SupportsIndex,
    height: SupportsIndex,
    width: SupportsIndex,
    matched: _Bytes | None,
    /,
) -> int: ...
def match3_run_lengths(
    context: NDArray[np.void] | None,
    boards: _Opaque | None,
    cell_size: SupportsIndex,
    count: SupportsIndex,
    height: SupportsIndex,
    width: SupportsIndex,
    across: NDArray[np.int32] | None,
    down: NDArray[np.int32] | None,
    /,
) -> int: ...
def match3_match_types(
    context: NDArray[np.void] | None,
    boards: _Opaque | None,
    cell_size: SupportsIndex,
    count: SupportsIndex,
    height: SupportsIndex,
    width: SupportsIndex,
    types: _Bytes | None,
    /,
) -> int: ...
def match3_prepare(
    design: NDArray[np.void] | None,
    level: NDArray[np.void] | None,
    /,
) -> int: ...
def match3_start(
    level: NDArray[np.void] | None,
    game: NDArray[np.void] | None,
    tiles: NDArray[np.void] | None,
    seed: SupportsIndex,
    index: SupportsIndex,
    board: _Bytes | None,
    /,
) -> int: ...
def match3_legal_moves(
    game: NDArray[np.void] | None,
    moves: _Bytes | None,
    /,
) -> int: ...
def match3_swap(
    level: NDArray[np.void] | None,
    game: NDArray[np.void] | None,
    tiles: NDArray[np.void] | None,
    row: SupportsIndex,
    col: SupportsIndex,
    to_row: SupportsIndex,
    to_col: SupportsIndex,
    events: NDArray[np.void] | None,
    capacity: SupportsIndex,
    /,
) -> int: ...
def match3_replay(
    context: NDArray[np.void] | None,
    level: NDArray[np.void] | None,
    game: NDArray[np.void] | None,
    moves: _Bytes | None,
    count: SupportsIndex,
    /,
) -> int: ...
def match3_read(
    level: NDArray[np.void] | None,
    game: NDArray[np.void] | None,
    layer: SupportsIndex,
    grid: _Bytes | None,
    /,
) -> int: ...
def match3_goals_left(
    level: NDArray[np.void] | None,
    game: NDArray[np.void] | None,
    left: NDArray[np.int32] | None,
    /,
) -> int: ...
def match3_fillable(
    level: NDArray[np.void] | None,
    grid: _Bytes | None,
    /,
) -> int: ...
def match3_hint(
    level: NDArray[np.void] | None,
    game: NDArray[np.void] | None,
    bot: SupportsIndex,
    move: _Bytes | None,
    /,
) -> int: ...
def match3_moves_played(
    context: NDArray[np.void] | None,
    level: NDArray[np.void] | None,
    bot: NDArray[np.void] | None,
    seed: SupportsIndex,
    index: SupportsIndex,
    moves: _Bytes | None,
    /,
) -> int: ...
def match3_simulate(
    context: NDArray[np.void] | None,
    level: NDArray[np.void] | None,
    bot: NDArray[np.void] | None,
    seed: SupportsIndex,
    first: SupportsIndex,
    count: SupportsIndex,
    results: NDArray[np.void] | None,
    heat: NDArray[np.int64] | None,
    /,
) -> int: ...
def match3_step_games(
    context: NDArray[np.void] | None,
    level: NDArray[np.void] | None,
    games: NDArray[np.void] | None,
    count: SupportsIndex,
    actions: NDArray[np.int32] | None,
    seeds: NDArray[np.uint64] | None,
    indexes: NDArray[np.uint64] | None,
    steps: NDArray[np.void] | None,
    /,
) -> int: ...
def match3_observe(
    level: NDArray[np.void] | None,
    games: NDArray[np.void] | None,
    count: SupportsIndex,
    grids: _Bytes | None,
    legal: _Bytes | None,
    goals_left: NDArray[np.int32] | None,
    /,
) -> int: ...
def match3_reseed(
    game: NDArray[np.void] | None,
    seed: SupportsIndex,
    /,
) -> int: ...
def crossword_empty_runs(
    context: NDArray[np.void] | None,
    marks: _Bytes | None,
    count: SupportsIndex,
    height: SupportsIndex,
    width: SupportsIndex,
    slots: SupportsIndex,
    rows: _Bytes | None,
    cols: _Bytes | None,
    lengths: _Bytes | None,
    across: _Bytes | None,
    max_length: SupportsIndex,
    room: _Bytes | None,
    /,
) -> int: ...
def crossword_max_slots(
    size: SupportsIndex,
    /,
) -> int: ...
def crossword_layout(
    context: NDArray[np.void] | None,
    size: SupportsIndex,
    min_length: SupportsIndex,
    max_length: SupportsIndex,
    seed: SupportsIndex,
    first: SupportsIndex,
    count: SupportsIndex,
    marks: _Bytes | None,
    slots: _Bytes | None,
    slot_counts: NDArray[np.int32] | None,
    /,
) -> int: ...
def crossword_words_capacity(
    count: SupportsIndex,
    total_length: SupportsIndex,
    /,
) -> int: ...
def crossword_words_build(
    context: NDArray[np.void] | None,
    letters: NDArray[np.uint32] | None,
    lengths: _Bytes | None,
    scores: _Bytes | None,
    count: SupportsIndex,
    words: _Opaque | None,
    capacity: SupportsIndex,
    /,
) -> int: ...
def crossword_words_check(
    context: NDArray[np.void] | None,
    words: _Opaque | None,
    words_size: SupportsIndex,
    /,
) -> int: ...
def crossword_words_count(
    words: _Opaque | None,
    words_size: SupportsIndex,
    length: SupportsIndex,
    /,
) -> int: ...
def crossword_words_get(
    words: _Opaque | None,
    words_size: SupportsIndex,
    length: SupportsIndex,
    first: SupportsIndex,
    count: SupportsIndex,
    letters: NDArray[np.uint32] | None,
    /,
) -> int: ...
def crossword_words_find(
    words: _Opaque | None,
    words_size: SupportsIndex,
    letters: NDArray[np.uint32] | None,
    length: SupportsIndex,
    /,
) -> int: ...
def crossword_entries(
    grid: NDArray[np.uint32] | None,
    height: SupportsIndex,
    width: SupportsIndex,
    entries: NDArray[np.void] | None,
    /,
) -> int: ...
def crossword_default_options(
    words: _Opaque | None,
    words_size: SupportsIndex,
    stage: SupportsIndex,
    options: NDArray[np.void] | None,
    /,
) -> int: ...
def crossword_generate(
    context: NDArray[np.void] | None,
    words: _Opaque | None,
    words_size: SupportsIndex,
    options: NDArray[np.void] | None,
    seed: SupportsIndex,
    first: SupportsIndex,
    count: SupportsIndex,
    grids: NDArray[np.uint32] | None,
    blanks: _Bytes | None,
    trays: NDArray[np.uint32] | None,
    /,
) -> int: ...
def crossword_fill(
    context: NDArray[np.void] | None,
    words: _Opaque | None,
    words_size: SupportsIndex,
    height: SupportsIndex,
    width: SupportsIndex,
    flags: SupportsIndex,
    seed: SupportsIndex,
    grid: NDArray[np.uint32] | None,
    /,
) -> int: ...
def crossword_arrange(
    context: NDArray[np.void] | None,
    letters: NDArray[np.uint32] | None,
    lengths: _Bytes | None,
    count: SupportsIndex,
    bridges: _Opaque | None,
    bridges_size: SupportsIndex,
    height: SupportsIndex,
    width: SupportsIndex,
    effort: SupportsIndex,
    seed: SupportsIndex,
    grid: NDArray[np.uint32] | None,
    placed: _Bytes | None,
    /,
) -> int: ...
def crossword_start(
    game: NDArray[np.void] | None,
    grid: NDArray[np.uint32] | None,
    blanks: _Bytes | None,
    tray: NDArray[np.uint32] | None,
    height: SupportsIndex,
    width: SupportsIndex,
    hints: SupportsIndex,
    /,
) -> int: ...
def crossword_place(
    game: NDArray[np.void] | None,
    tile: SupportsIndex,
    cell: SupportsIndex,
    /,
) -> int: ...
def crossword_remove(
    game: NDArray[np.void] | None,
    cell: SupportsIndex,
    /,
) -> int: ...
def crossword_complete(
    game: NDArray[np.void] | None,
    cell: SupportsIndex,
    /,
) -> int: ...
def crossword_hint(
    game: NDArray[np.void] | None,
    cell: SupportsIndex,
    /,
) -> int: ...
def yut_default_rules(
    rules: NDArray[np.void] | None,
    /,
) -> int: ...
def yut_chances(
    rules: NDArray[np.void] | None,
    chances: NDArray[np.float64] | None,
    /,
) -> int: ...
def yut_destinations(
    rules: NDArray[np.void] | None,
    station: SupportsIndex,
    steps: SupportsIndex,
    came_from: SupportsIndex,
    targets: NDArray[np.int32] | None,
    /,
) -> int: ...
def yut_start(
    game: NDArray[np.void] | None,
    rules: NDArray[np.void] | None,
    seed: SupportsIndex,
    index: SupportsIndex,
    /,
) -> int: ...
def yut_set_position(
    game: NDArray[np.void] | None,
    stations: _Bytes | None,
    trails: _Bytes | None,
    player: SupportsIndex,
    bank: _Bytes | None,
    owed: SupportsIndex,
    /,
) -> int: ...
def yut_legal_moves(
    game: NDArray[np.void] | None,
    moves: NDArray[np.void] | None,
    /,
) -> int: ...
def yut_throw(
    game: NDArray[np.void] | None,
    steps: SupportsIndex,
    events: NDArray[np.void] | None,
    /,
) -> int: ...
def yut_play(
    game: NDArray[np.void] | None,
    steps: SupportsIndex,
    source: SupportsIndex,
    target: SupportsIndex,
    events: NDArray[np.void] | None,
    /,
) -> int: ...
def yut_measure(
    rules: NDArray[np.void] | None,
    layout: NDArray[np.void] | None,
    /,
) -> int: ...
def yut_plan(
    rules: NDArray[np.void] | None,
    plan: _Opaque | None,
    plan_bytes: SupportsIndex,
    /,
) -> int: ...
def yut_sweep(
    context: NDArray[np.void] | None,
    plan: _Opaque | None,
    wave: NDArray[np.void] | None,
    block: SupportsIndex,
    table: _Opaque | None,
    store: _Opaque | None,
    scratch: _Opaque | None,
    change: NDArray[np.float32] | None,
    /,
) -> int: ...
def yut_advise(
    context: NDArray[np.void] | None,
    game: NDArray[np.void] | None,
    table: _Opaque | None,
    table_bytes: SupportsIndex,
    chance: NDArray[np.float64] | None,
    move_chances: NDArray[np.float64] | None,
    /,
) -> int: ...
def yut_hint(
    context: NDArray[np.void] | None,
    game: NDArray[np.void] | None,
    lineup: NDArray[np.void] | None,
    /,
) -> int: ...
def yut_simulate(
    context: NDArray[np.void] | None,
    rules: NDArray[np.void] | None,
    lineup: NDArray[np.void] | None,
    seed: SupportsIndex,
    first: SupportsIndex,
    count: SupportsIndex,
    results: NDArray[np.void] | None,
    given_away: NDArray[np.float64] | None,
    /,
) -> int: ...
