from hood import gadgets, images
from hood.gadgets.spec import Gadget
from hood.images import Config


def homes() -> list[tuple[Gadget, Config]]:
    """Each gadget at each share count, in the first engine that has it: the code is the same."""
    found: dict[tuple[str, int], tuple[Gadget, Config]] = {}
    for config in images.configurations():
        for gadget in gadgets.select(config.shares, config.engine):
            home = Config(config.shares, config.engine, gadget.source)
            found.setdefault((gadget.name, config.shares), (gadget, home))
    return list(found.values())
