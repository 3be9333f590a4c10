"""A dragged game in Tk, since Wine's mouse reaches only Wine's own windows. It prints each word that it receives."""

import sys
import tkinter

PITCH, TILE, MARGIN = 100, 88, 40
REST, PRESSED = "#f4f0e6", "#ffb030"


def main(rows):
    window = tkinter.Tk()
    side = 2 * MARGIN + len(rows) * PITCH
    canvas = tkinter.Canvas(window, width=side, height=side, background="#20305a")
    canvas.pack()
    tiles, path = {}, []
    for row, letters in enumerate(rows):
        for column, letter in enumerate(letters):
            left, top = MARGIN + column * PITCH, MARGIN + row * PITCH
            tiles[row, column] = canvas.create_rectangle(left, top, left + TILE, top + TILE, fill=REST, width=0)
            canvas.create_text(left + TILE / 2, top + TILE / 2, text=letter.upper(), font=("DejaVu Sans", -48, "bold"))

    def extend(event):
        (row, down), (column, across) = (divmod(value - MARGIN, PITCH) for value in (event.y, event.x))
        is_next = not path or max(abs(row - path[-1][0]), abs(column - path[-1][1])) == 1
        if (row, column) in tiles and (row, column) not in path and max(down, across) < TILE and is_next:
            path.append((row, column))
            canvas.itemconfigure(tiles[row, column], fill=PRESSED)
        elif not path:
            print("stray", flush=True)

    def hand_in(_):
        print("word", "".join(rows[row][column] for row, column in path), flush=True)
        while path:
            canvas.itemconfigure(tiles[path.pop()], fill=REST)

    canvas.bind("<ButtonPress-1>", extend)
    canvas.bind("<B1-Motion>", extend)
    canvas.bind("<ButtonRelease-1>", hand_in)
    window.mainloop()


if __name__ == "__main__":
    main(sys.argv[1:])
