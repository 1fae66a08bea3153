"""Private windows, which only Firefox lets a driver open with an extension."""

from .browsers import in_firefox

SENTENCE = "<p>An egret stood near the harbour.</p>"


@in_firefox
def test_a_private_window_says_so_to_the_helper_and_offers_no_saving(reader, site, relay):
    usual = set(reader.driver.window_handles)
    reader.run_in_firefox(
        """
        const opened = OpenBrowserWindow({ private: true });
        await new Promise((resolve) => opened.addEventListener("load", resolve));
        await opened.delayedStartupPromise;
        """
    )
    reader.driver.switch_to.window(reader.until(lambda: set(reader.driver.window_handles) - usual).pop())
    reader.driver.get(site.add(SENTENCE))
    reader.shift_hover("egret")
    reader.card("Listen")
    assert relay.lookups[0]["private"] is True
    assert not reader.in_card(".save")
