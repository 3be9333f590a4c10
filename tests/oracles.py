"""Slow, obvious scorers that share no code or data with the product."""

from collections import Counter

VALUES = {
    letter: value
    for value, letters in {1: "aeilnorstu", 2: "dg", 3: "bcmp", 4: "fhvwy", 5: "k", 8: "jx", 10: "qz"}.items()
    for letter in letters
}
SCRABBLE_TILES = Counter("e" * 12 + "ai" * 9 + "o" * 8 + "nrt" * 6 + "dlsu" * 4 + "ggg" + "bcfhmpvwy" * 2 + "jkqxz")


def best_blitz_score(rows, bonuses, word):
    """Over every way to trace `word`; None if there is none."""

    def options(tile, is_first):
        if tile.endswith("-"):
            return [(tile[:-1], False)] if is_first else []
        if tile.startswith("-"):
            return [] if is_first else [(tile[1:], True)]
        return [(text, None) for text in tile.split("/") if text]

    def traces(rest, steps):
        for row, tiles in enumerate(rows):
            for column, tile in enumerate(tiles):
                if steps and (
                    max(abs(row - steps[-1][0][0]), abs(column - steps[-1][0][1])) > 1 or (row, column) in dict(steps)
                ):
                    continue
                for text, must_end in options(tile, not steps):
                    taken = [*steps, ((row, column), text)]
                    if rest == text and must_end is not False:
                        yield taken
                    elif rest != text and rest.startswith(text) and not must_end:
                        yield from traces(rest[len(text) :], taken)

    def score(steps):
        letters, times = 0, 1
        for cell, text in steps:
            factor, kind = bonuses.get(cell, "1L")
            letters += sum(VALUES[letter] for letter in text) * (int(factor) if kind == "L" else 1)
            times *= int(factor) if kind == "W" else 1
        return letters * times + round(len(word) ** 1.35)

    return max(map(score, traces(word, [])), default=None)


def score_packed_grid(rows, words, tiles=SCRABBLE_TILES):
    assert not Counter("".join(rows).replace(".", "")) - tiles, "the grid uses tiles that the bag lacks"
    lines = [*rows, *map("".join, zip(*rows, strict=True))]
    return sum(
        sum(VALUES[letter] for letter in word) ** 2
        for word in set(words)
        if 3 <= len(word) <= 6
        for line in lines
        for start in range(len(line))
        if line.startswith(word, start)
    )
