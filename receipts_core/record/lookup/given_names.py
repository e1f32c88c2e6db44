"""Given names and their familiar forms."""

_FAMILIAR = """albert al, andrew andy, anthony tony, benjamin ben, bernard bernie, catherine cathy,
charles chuck charlie, christopher chris, daniel dan, david dave, deborah debra deb debbie, edward ed ted,
elizabeth liz beth, gerald jerry, jacklyn jacqueline jacky jackie, james jim, jeffrey jeff, john jack, jonathan jon,
joseph joe, joshua josh, katherine katie, lawrence larry, margaret maggie, martin marty, michael mike, mitchell mitch,
nicholas nick, patricia patty, patrick pat, peter pete, randal rand, richard dick rick, robert bob bobby rob,
ronald ron, steven stephen steve, susan sue, theodore ted, thomas tom thom tommy, timothy tim,
william bill billy"""
_SAME_NAME = [set(names.split()) for names in _FAMILIAR.split(",")]


def forms_of(name: str) -> set[str]:
    """A lower-case given name together with its familiar forms."""
    return {name}.union(*(group for group in _SAME_NAME if name in group))
