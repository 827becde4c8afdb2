"""A table's game changes before the console has been sent that game's rules."""

from playwright.sync_api import expect

from tests.browser.console.screen import button

HOLD_BACK_RULES = """() => {
  const send = WebSocket.prototype.send, held = [];
  const text = (data) => typeof data === "string" ? data : new TextDecoder().decode(data);
  WebSocket.prototype.send = function (data) {
    if (text(data).includes("get-rules")) held.push(() => send.call(this, data));
    else send.call(this, data);
  };
  globalThis.release = () => {
    WebSocket.prototype.send = send;
    for (const each of held) each();
  };
}"""


def test_the_console_waits_for_the_new_games_rules(bridge, demo, gm):
    bridge.gm.do("round")
    expect(gm.entries).to_have_count(1)
    gm.page.evaluate(HOLD_BACK_RULES)
    demo("d6")
    gm.page.wait_for_timeout(500)
    gm.page.evaluate("release()")
    expect(button(gm.offers, "Roll to land")).to_have_count(1, timeout=10_000)
