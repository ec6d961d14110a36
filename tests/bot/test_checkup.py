from tests.bot.harness import running_bot, write_outage


async def test_the_command_finds_a_fault_in_logs_alone_and_says_what_it_lacks():
    write_outage()
    async with running_bot() as bot:
        said = await bot.command("checkup")
    assert said.startswith("**Checkup: 1 at fault now, 0 ahead.**")
    assert "connection pool exhausted" in said
    assert "Affected: storefront." in said
    assert "nothing can be foretold" in said
    assert "type: prometheus" in said
