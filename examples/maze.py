"""The fewest steps through a maze from A to B, or -1 if the walls leave no way."""

from collections import deque

rows, _ = map(int, input().split())
tiles = {(row, col): tile for row in range(rows) for col, tile in enumerate(input())}
steps = {cell: 0 for cell, tile in tiles.items() if tile == "A"}
queue = deque(steps)
while queue and tiles[queue[0]] != "B":
    row, col = queue.popleft()
    for cell in [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]:
        if tiles.get(cell, "#") != "#" and cell not in steps:
            steps[cell] = steps[row, col] + 1
            queue.append(cell)
print(steps[queue[0]] if queue else -1)
