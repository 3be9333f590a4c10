"""Hide the coach's own board from the search of the screen.

While the screen is followed, the page rules its board with dashed lines of two colours. Whatever they enclose is ours,
wherever the window stands, at any zoom, and however much of it another window covers.
"""

from statistics import median

import cv2
import numpy as np

from calibration.layout import Pixels

LINE_COLOURS = (64, 132, 214), (92, 204, 168)
_TOLERANCE = 28  # in each channel, since a monitor's colour profile shifts them
_LONGEST_DASH = 25  # pixels, at a zoom of 400%
_LEAST_SIDE = 8  # pixels of a place
_LARGEST_PLACE = 1.5  # times the usual area; a larger one has another window lying on it


def without_own_board(frame: Pixels) -> Pixels:
    one, other = (cv2.inRange(frame, np.subtract(c, _TOLERANCE), np.add(c, _TOLERANCE)) for c in LINE_COLOURS)
    if not (cv2.countNonZero(one) and cv2.countNonZero(other)):
        return frame
    reach = np.ones((2 * _LONGEST_DASH + 1,) * 2, np.uint8)
    lines = cv2.max(cv2.min(one, cv2.dilate(other, reach)), cv2.min(other, cv2.dilate(one, reach)))
    # At some zooms the dashes' ends blend into a third colour.
    closed = cv2.dilate(lines, np.ones((3, 3), np.uint8))
    outlines, nesting = cv2.findContours(closed, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    enclosed = (outline for index, outline in enumerate(outlines) if nesting[0][index][3] >= 0)
    places = [outline for outline in enclosed if min(cv2.boundingRect(outline)[2:]) >= _LEAST_SIDE]
    if not places:
        return frame
    largest = _LARGEST_PLACE * median(map(cv2.contourArea, places))
    masked = frame.copy()
    cv2.drawContours(
        masked, [place for place in places if cv2.contourArea(place) <= largest], -1, (0, 0, 0), cv2.FILLED
    )
    return masked
