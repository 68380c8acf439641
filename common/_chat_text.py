from collections.abc import Iterable


def chat_block(lines: Iterable[str]) -> str:
    """Return the lines as a code block, where no name is read as a mention, a link or markup."""
    return "```\n{}\n```".format("\n".join(lines).replace("`", "'"))
