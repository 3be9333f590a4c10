"""Put one word in: by dragging, clicking or typing."""
