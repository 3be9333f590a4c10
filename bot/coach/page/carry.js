// What the user has done on a board carries over to the same board when it is read again, turned or partly refilled.

const texts = (places) => places.flat().map((place) => place.text);

// The corrections on those tiles that were read as before.
function fixesFor(old, places) {
  const holds = ([cell]) => {
    const [row, column] = cell.split(",");
    return places[row][column].text === old.places[row][column].text;
  };
  return Object.fromEntries(Object.entries(old.fixes).filter(holds));
}

// Null if `places` are another board's.
export function carriedOver(old, places) {
  if (!old?.places || !places) return null;
  const [before, now] = [old.places, places].map(texts);
  const isSameSize = old.places.length === places.length && before.length === now.length;
  const unchanged = isSameSize ? now.filter((text, index) => text === before[index]).length : 0;
  if (unchanged === now.length) return old;
  if (unchanged > now.length / 2) return { ...old, fixes: fixesFor(old, places), word: null, tile: null };
  const isTurned = String(before.sort()) === String(now.sort());
  return isTurned ? { ...old, fixes: {}, tile: null } : null;
}
