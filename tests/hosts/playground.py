"""The playground in Chromium, built by Vite against the installed package."""

import os
import re
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from urllib.parse import quote

import pytest
from playwright.sync_api import expect, sync_playwright
from support import ROOT, noripan

from noripan import crossword, flood, grid, maps, match3, yut

VITE = ROOT / "bindings/js/node_modules/.bin/vite"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
BIG_SEED = 2**64 - 1
MARKUP = "<img src=x onerror=alert(1)>"


@contextmanager
def serving(folder, *command):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with subprocess.Popen([VITE, *command, "--host", "127.0.0.1", "--port", str(port)], cwd=folder) as server:
        try:
            while server.poll() is None:
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}/"
        finally:
            server.terminate()


@pytest.fixture(scope="module")
def project(npm_project):
    return shutil.copytree(ROOT / "bindings/js/playground", npm_project, dirs_exist_ok=True)


@pytest.fixture(scope="module")
def site(project):
    subprocess.run([VITE, "build", "--base", "./"], cwd=project, check=True)
    with serving(project, "preview") as address:
        yield address


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=os.environ.get("CHROMIUM", shutil.which("chromium")), args=QUIET
        )


class User:
    """Works the page in one way: by mouse, by keyboard, or by touch on a phone."""

    def __init__(self, page, way):
        self.page, self.way = page, way
        self.status, self.alert = page.get_by_role("status"), page.get_by_role("alert")
        self.cells = page.locator(".board button")

    def open(self, query):
        self.page.goto(f"?{query}")
        expect(self.status).to_be_visible()
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    def use(self, control):
        {"mouse": control.click, "touch": control.tap, "keyboard": lambda: control.press("Enter")}[self.way]()

    def press(self, name):
        self.use(self.page.get_by_role("button", name=name, exact=isinstance(name, str)).first)

    def pick(self, cell, width):
        self.use(self.cells.nth(cell[0] * width + cell[1]))

    def reloads_to_the_same(self):
        before = self.status.inner_text()
        self.page.reload()
        expect(self.status).to_have_text(before)


@contextmanager
def visiting(browser, site, way):
    screen = {"width": 360, "height": 740} if way == "touch" else {"width": 1100, "height": 800}
    context = browser.new_context(base_url=site, viewport=screen, has_touch=way == "touch", reduced_motion="reduce")
    requests = []
    context.on("request", lambda request: requests.append(request.url))
    yield User(context.new_page(), way)
    context.close()
    assert [url for url in requests if not url.removeprefix("blob:").startswith(site)] == []


@pytest.fixture(params=["mouse", "keyboard", "touch"])
def user(browser, site, request):
    with visiting(browser, site, request.param) as visitor:
        yield visitor
        expect(visitor.alert).to_have_text("")


@pytest.fixture
def mouse(browser, site):
    with visiting(browser, site, "mouse") as visitor:
        yield visitor


def test_flood_it_is_won_at_par_by_its_hints(user):
    level = flood.generate(width=7, height=6, colors=4, seed=BIG_SEED)
    user.open(f"game=flood&width=7&height=6&colors=4&seed={BIG_SEED}")
    assert user.cells.all_inner_texts() == [str(color + 1) for color in level.board.flat]
    for move in range(level.par):
        user.press("Hint")
        color = re.search(r"Try (\d)", user.status.inner_text())[1]
        user.page.keyboard.press(color) if user.way == "keyboard" else user.use(
            user.page.locator(".palette [aria-pressed=true]")
        )
        if move == 2:
            user.reloads_to_the_same()
    expect(user.status).to_have_text(f"Flooded! Moves: {level.par}. Par: {level.par}.")


def shown_tiles(page):
    read = "tiles => tiles.map(t => [...['--row', '--col'].map(n => +t.style.getPropertyValue(n)), +t.dataset.color])"
    return sorted(page.locator(".tile").evaluate_all(read))


def test_match3_plays_as_in_python(user):
    game = match3.Game(match3.Level.examples()["finale"], seed=BIG_SEED)
    user.open(f"game=match3&level=finale&seed={BIG_SEED}")
    for move in range(4):
        for cell in game.hint():
            user.pick(cell, game.level.width)
        game.swap(*game.hint())
        expect(user.status).to_contain_text(f"Moves left: {game.moves_left}. Score: {game.score}.")
        assert shown_tiles(user.page) == [
            [r, c, game.board[r, c]] for r, c in zip(*game.tile_ids.nonzero(), strict=True)
        ]
        if move == 1:
            user.reloads_to_the_same()
    user.press("Undo")
    expect(user.status).to_contain_text(f"Moves left: {game.moves_left + 1}.")


def test_a_tile_is_dragged_and_arrows_move_the_focus(mouse):
    game = match3.Game(match3.Level.examples()["jelly"], seed=1)
    mouse.open("")
    source, target = (mouse.cells.nth(row * game.level.width + col) for row, col in game.hint())
    source.drag_to(target)
    expect(mouse.status).to_contain_text(f"Moves left: {game.moves_left - 1}.")
    mouse.cells.first.focus()
    for key in ("ArrowLeft", "ArrowRight", "ArrowDown"):
        mouse.page.keyboard.press(key)
    expect(mouse.cells.nth(game.level.width + 1)).to_be_focused()


def test_a_painted_level_is_rated_played_and_checked(user, tmp_path):
    user.open("game=match3&level=custom&mode=edit")
    for brush, cells in {"jelly": [(4, 4), (4, 4), (8, 0)], "crate": [(8, 8)], "hole": [(0, 0)]}.items():
        user.press(brush)
        for cell in cells:
            user.pick(cell, 9)
    with user.page.expect_download() as download:
        user.press("Download")
    download.value.save_as(tmp_path / "level.bytes")
    assert noripan("match3", "check", tmp_path / "level.bytes").returncode == 0
    level = match3.Level.load(tmp_path / "level.bytes")
    assert (level.jelly[4, 4], level.crates[8, 8], level.cells[0, 0], [*level.goals]) == (
        2,
        1,
        0,
        ["jelly", "blockers"],
    )
    rate = match3.simulate(level, games=2000, seed=0, bot="greedy").won.mean()
    expect(user.status).to_contain_text(f"Win rate: {int(100 * rate + 0.5)}% of 2000 games")
    user.reloads_to_the_same()
    user.press("Play this level")
    expect(user.page.get_by_text("Goals left: jelly 3, blockers 1")).to_be_visible()


@pytest.mark.parametrize("words", ["ko", "en"])
def test_a_crossword_is_solved(user, words):
    puzzle = crossword.generate(words=words, stage=1, seed=BIG_SEED)
    user.open(f"game=crossword&words={words}&stage=1&seed={BIG_SEED}")
    assert tuple(user.page.locator(".tray button").all_inner_texts()) == puzzle.tray
    for row, col in puzzle.blanks[:-1]:
        user.pick((row, col), puzzle.width)
        if user.way == "keyboard" and words == "en":
            user.page.keyboard.press(puzzle.grid[row][col].lower())
        else:
            user.use(user.page.locator(".tray button:enabled", has_text=puzzle.grid[row][col]).first)
    user.reloads_to_the_same()
    field = user.page.get_by_label("Or type the word")
    number, way = field.get_attribute("placeholder").split(",")[0].split()
    field.fill(next(e.answer for e in puzzle.entries if (e.number, e.across) == (int(number), way == "across")).lower())
    user.press("Enter")
    expect(user.status).to_contain_text("Solved!")


def test_yut_shows_the_chances_of_python(user):
    game = yut.Game(yut.Rules(pieces=2), seed=BIG_SEED)
    user.page.clock.install()
    user.open(f"game=yut&pieces=2&skill=0.5&seed={BIG_SEED}")
    while not game.over:
        if game.player:
            game.throw() if game.must_throw else game.play(game.hint("expert", skill=0.5))
            user.page.clock.run_for(600)
        elif game.must_throw:
            game.throw()
            user.press("Throw the sticks")
        else:
            ranked = yut.rank_moves(game)
            expect(user.page.locator(".moves button")).to_contain_text([f"{100 * each:.1f}%" for _, each in ranked])
            game.play(ranked[0][0])
            user.press(re.compile("to win"))
    expect(user.status).to_have_text(f"{['You', 'The bot'][game.winner]} won!")
    user.reloads_to_the_same()


def test_a_map_is_walked_through_its_door(user):
    level = maps.populate(maps.maze(width=11, height=9, loops=0, seed=BIG_SEED), seed=BIG_SEED, locks=1)
    user.open(f"game=maps&kind=maze&width=11&height=9&loops=0&locks=1&seed={BIG_SEED}")
    canvas = user.page.locator("canvas")
    for start, goal in ((level.start, level.keys[0]), (level.keys[0], level.goal)):
        path, side = grid.shortest_path(level.walls, start, goal), canvas.bounding_box()["width"] / 11
        if user.way == "keyboard":
            for down, right in path[1:] - path[:-1]:
                user.page.keyboard.press(
                    "Arrow" + (("Up", "Down")[int(down > 0)] if down else ("Left", "Right")[int(right > 0)])
                )
        else:
            (canvas.tap if user.way == "touch" else canvas.click)(
                position={"x": (goal[1] + 0.5) * side, "y": (goal[0] + 0.5) * side}
            )
        user.reloads_to_the_same()
    expect(user.status).to_contain_text(
        f"You are there! Steps: {level.solution_length}. Fewest: {level.solution_length}."
    )


@pytest.mark.parametrize("kind", ["rooms", "caves", "maze", "scatter"])
def test_maps_redraw_as_settings_change(mouse, kind):
    mouse.open("game=maps&locks=0")
    mouse.page.get_by_label("Kind").select_option(kind)
    mouse.page.get_by_label("Width").fill("41")
    expect(mouse.page.locator("footer")).to_contain_text(f"maps.{kind}(width=41")
    level = eval(mouse.page.locator("code").inner_text())
    found = maps.measure(level.walls)
    expect(mouse.status).to_contain_text(f"Fewest: {level.solution_length}.")
    expect(mouse.page.get_by_text(f"Dead ends: {found.dead_ends}. Loops: {found.loops}.")).to_be_visible()
    assert f"kind={kind}&width=41" in mouse.page.url


@pytest.mark.parametrize(
    ("query", "message"),
    [
        (f"game={quote(MARKUP)}", f'There is no game "{MARKUP}"'),
        ("game=constructor", "There is no game"),
        ("game=flood&sede=1", 'no setting "sede"'),
        (f"game=flood&seed={2**64}", "The seed must be a whole number from 0 to 18446744073709551615"),
        ("game=flood&seed=", "The seed must be"),
        ("game=maps&width=1e9", "The width must be a whole number from 5 to 128"),
        ("game=crossword&words=fr", "one of ko, en"),
        ("level=custom&data=eJw", "The level in this address is damaged"),
        ("level=custom&data=%25%25", "The level in this address is damaged"),
        ("level=custom&data=eJxLTEoGAAJNASc%3D", "bytes, not 3"),
    ],
)
def test_a_bad_address_gets_a_message(mouse, query, message):
    mouse.page.goto(f"?{query}")
    expect(mouse.alert).to_contain_text(message)
    expect(mouse.page.locator("img")).to_have_count(0)


def test_a_bad_file_or_save_gets_a_message_and_names_stay_text(mouse, tmp_path):
    level = match3.Level(kinds={MARKUP: {}}, pieces={MARKUP: ["....."] * 4 + ["x...."]}, goals={MARKUP: True})
    level.save(tmp_path / "level.json")
    (tmp_path / "level.bytes").write_bytes(level.to_bytes())
    mouse.open("mode=edit")
    mouse.page.get_by_label("Open a level").set_input_files(tmp_path / "level.json")
    expect(mouse.alert).to_contain_text(re.compile("level.json was not opened: .*noripan match3 export"))
    mouse.page.get_by_label("Open a level").set_input_files(tmp_path / "level.bytes")
    expect(mouse.page.get_by_text(f"Goals: {MARKUP} 1")).to_be_visible()
    expect(mouse.page.locator("img")).to_have_count(0)

    mouse.open("game=flood")
    mouse.press("Start again")
    mouse.page.evaluate("localStorage['noripan-flood'] = localStorage['noripan-flood'].slice(0, -8)")
    mouse.page.reload()
    expect(mouse.alert).to_contain_text("The saved game was not loaded")
    expect(mouse.status).to_contain_text("Moves: 0.")


def test_the_package_works_under_the_development_server(browser, project):
    with serving(project) as address, visiting(browser, address, "mouse") as user:
        user.open("mode=edit")
        expect(user.status).to_contain_text("of 2000 games", timeout=20_000)
