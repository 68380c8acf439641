"""Line drawings on a 24-unit grid, for the schools and the kinds of item."""

EMBLEMS = {
    "frostledger": "M12 2v20M3.3 7l17.4 10M3.3 17L20.7 7M9 3.8l3 2.4 3-2.4M9 20.2l3-2.4 3 2.4"
    "M3.4 10.5L7 9.1l-.6-3.8M20.6 13.5L17 14.9l.6 3.8M3.4 13.5L7 14.9l-.6 3.8M20.6 10.5L17 9.1l.6-3.8",
    "chronomancer": "M6 3h12M6 21h12M7.5 3c0 6 9 12 9 18M16.5 3c0 6-9 12-9 18M10 18.5h4",
    "elementalist": "M12 2.5c1 4 6.5 6.5 6.5 12a6.5 6.5 0 0 1-13 0c0-2.5 1.2-4 2.5-5.5"
    ".5 1.5 1 2 2 2.5 0-3 .3-6 2-9zM12 21c-3-1.5-2.5-4.5 0-6.5 2.5 2 3 5 0 6.5",
    "enchanter": "M7 4h10l4.5 5.5L12 21 2.5 9.5zM2.5 9.5h19M10 4L8.5 9.5 12 21l3.5-11.5L14 4",
    "illusionist": "M4 5c5 2 11 2 16 0v7c0 5-4 9-8 9s-8-4-8-9zM7 11.5q1.5-1.5 3 0M14 11.5q1.5-1.5 3 0"
    "M9 15.5q3 2.5 6 0",
    "necromancer": "M8 21v-3.5A8 8 0 1 1 16 17.5V21zM12 18v3M9 9.5a1.5 1.5 0 1 0 .01 0"
    "M15 9.5a1.5 1.5 0 1 0 .01 0M12 14.3v.4",
    "sigilist": "M3 21L15 9M6.5 17.5C6 9 12 3.5 21 3c-.5 4-2 7-4.5 9H13l1.5 2c-2 2-4.5 3.2-8 3.5M11 21h9",
    "soothsayer": "M2 13q10-12 20 0-10 12-20 0zM12 10a3 3 0 1 0 .01 0M12 2v2M5 4l1.2 2M19 4l-1.2 2",
    "summoner": "M12 2.5a9.5 9.5 0 1 0 .01 0M12 21.5L3.8 7.3h16.4zM12 10.5a1.5 1.5 0 1 0 .01 0",
    "thaumaturge": "M12 7.5a4.5 4.5 0 1 0 .01 0M12 1.5V5M12 19v3.5M1.5 12H5M19 12h3.5"
    "M5 5l1.8 1.8M19 19l-1.8-1.8M5 19l1.8-1.8M19 5l-1.8 1.8",
    "witch": "M3 10h18M5.5 10C1.5 17 6 20 12 20s10.5-3 6.5-10M7 19.3L6 22M17 19.3l1 2.7"
    "M9.5 4.5a1.3 1.3 0 1 0 .01 0M14.5 2a1.7 1.7 0 1 0 .01 0",
    "astromancer": "M12 6.5a5.5 5.5 0 1 0 .01 0M6.7 12.5C1 16 1.5 19 12 15s12-8.5 4.5-6.2M5 3v4M3 5h4",
    "distortionist": "M4 3q8 4.5 0 9t0 9M12 3q6 4.5 0 9t0 9M20 3q3 4.5 0 9t0 9",
    "fatecaster": "M6 4h12a2 2 0 0 1 2 2v12a2 2 0 0 1-2 2H6a2 2 0 0 1-2-2V6a2 2 0 0 1 2-2zM8 8h.5v.5H8z"
    "M11.8 11.8h.5v.5h-.5zM15.5 15.5h.5v.5h-.5z",
    "sonancer": "M8 3v8a4 4 0 0 0 8 0V3M12 15v7M4.5 5q-2 3 0 6M19.5 5q2 3 0 6",
    "spiritualist": "M5 21V10a7 7 0 0 1 14 0v11l-3.5-2.5L12 21l-3.5-2.5zM9.5 9.5v2M14.5 9.5v2",
    "vampire": "M3 7q9 4 18 0M6 8.2L8 18l2.5-9M13.5 9L16 18l2-9.8",
    "fire-giant": "M2 21l7-11h6l7 11zM12 7V2M8.5 7L6 4M15.5 7L18 4M8 14l2.5 2 1.5-2 2 2 2-2",
    "rangifer": "M12 22v-6C6 15 4 10 5 3M12 16c6-1 8-6 7-13M5 8l3.5-3M19 8l-3.5-3M7 13l3-3.5M17 13l-3-3.5",
    "beastcrafter": "M9 3Q4 11 4 19M14.5 3Q10 12 10 21M20 5q-4 8-4 15",
    "grimoire": "M5 19V5a2 2 0 0 1 2-2h12v14H7a2 2 0 0 0 0 4h12M12 6.5l2.5 3.5-2.5 3.5L9.5 10z",
    "scroll": "M8 4h10a2.5 2.5 0 0 1 2.5 2.5V8H16M8 4a2.5 2.5 0 0 0-2.5 2.5V16M18 4a2 2 0 0 0-2 2v12"
    "a2 2 0 0 1-4 0v-2H3v2a2 2 0 0 0 2 2h9M9 8.5h4M9 12h4",
    "potion": "M9 3h6M10 3v5.3a6.5 6.5 0 1 0 4 0V3M5.8 14h12.4",
    "weapon": "M21 3l-1 5-9.5 8.5-3-3L16 4zM5 11.5l7.5 7.5M8.5 15.5L3.5 20.5",
    "armour": "M12 2.5l8 3V12c0 4.5-3.5 8-8 9.5C7.5 20 4 16.5 4 12V5.5zM12 2.5v19",
    "magic_item": "M12 9a6 6 0 1 0 .01 0M9.5 3h5L16 5.5 12 9 8 5.5z",
    "base": "M6 21V9L4.5 7V3h3v2h3V3h3v2h3V3h3v4L18 9v12zM10 21v-4a2 2 0 0 1 4 0v4M12 9v2.5",
    "resource": "M3 11a6 6 0 0 1 6-6h6a6 6 0 0 1 6 6v8H3zM3 12h7.5M13.5 12H21M10.5 10.5h3v4h-3z",
    "attachment": "M12 3l9 9-9 9-9-9zM12 8v8M8 12h8",
    "status": "M12 2l2.2 6.2L20.5 6l-3 6 3 6-6.3-2.2L12 22l-2.2-6.2L3.5 18l3-6-3-6 6.3 2.2z",
    "counter": "M6 5v14M10 5v14M14 5v14M18 5v14M3 16l18-8",
    "die": "M12 2l8.7 5v10L12 22l-8.7-5V7zM12 7l5 8.5H7zM12 2v5M3.3 17L7 15.5M20.7 17L17 15.5",
    "crown": "M4 18L2.5 7l5.5 4.5L12 4l4 7.5L21.5 7 20 18zM4 21h16",
    "battle": "M3 3l4 1 11 11M3 3l1 4 11 11M13.5 19.5l6-6M16.5 16.5L21 21M21 3l-4 1-5 5M21 3l-1 4-5 5"
    "M9 12l-3 3M12 15l-3 3M4.5 13.5l6 6M7.5 16.5L3 21",
    "territory": "M12 2l8.7 5v10L12 22l-8.7-5V7zM6.5 15.5L10 9l2.5 4 1.5-2 3.5 4.5z",
    "banner": "M6 22V2M6 4h14l-3.5 4.5L20 13H6",
}


def emblem_svg(name: str, *, colour: str = "currentColor") -> str:
    """A whole SVG file, for print. A school that a host added gets the site's own mark."""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24" fill="none" stroke="{colour}" '
        f'stroke-width="1.5" stroke-linecap="round" stroke-linejoin="round">'
        f'<path d="{emblem_path(name)}"/></svg>'
    )


def emblem_path(name: str) -> str:
    return EMBLEMS.get(name, EMBLEMS["frostledger"])
