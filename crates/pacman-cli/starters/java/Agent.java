// A Pac-Man that is a state machine: edit `move`, and keep DESIGN in step with it.
// With Java 17 or later:
//
//     pacman play --agent-command "java Agent.java"
//
// It plays the ghost too, with --ghost-command. What you print goes to standard error.

import java.io.*;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.regex.*;

public class Agent {
    /** What `pacman report` draws. A move's `why` names the state that chose it. */
    static final String DESIGN = """
        {"technique": "state-machine",
         "summary": "Explores, flees when the ghost is near, and hunts it while powered.",
         "nodes": [
           {"id": "explore", "kind": "state", "description": "Go to the nearest new square."},
           {"id": "flee", "kind": "state", "description": "Get as far from the ghost as possible."},
           {"id": "hunt", "kind": "state", "description": "Take the shortest way to the ghost."}],
         "edges": [
           {"from": "explore", "to": "hunt", "label": "powered"},
           {"from": "explore", "to": "flee", "label": "ghost within 2"},
           {"from": "flee", "to": "hunt", "label": "powered"},
           {"from": "flee", "to": "explore", "label": "ghost beyond 4"},
           {"from": "hunt", "to": "explore", "label": "power gone"},
           {"from": "hunt", "to": "flee", "label": "power gone, ghost within 2"}]}
        """;

    /** The same, for when it plays the ghost. */
    static final String GHOST_DESIGN = """
        {"technique": "state-machine",
         "summary": "Always takes the shortest way to Pac-Man.",
         "nodes": [{"id": "hunt", "kind": "state", "description": "Take the shortest way to Pac-Man."}]}
        """;

    static String state = "explore";

    /** Returns a move and why you chose it. */
    static Decision move(Game game, Turn turn) {
        if (game.role.equals("ghost")) {
            return new Decision(game.toward(turn.ghost(), Set.of(turn.pacman())), "hunt");
        }

        Map<Square, Integer> fromGhost = game.distances(turn.ghost());
        int gap = fromGhost.getOrDefault(turn.pacman(), 9999);

        if (turn.power() > 0) {
            state = "hunt";
        } else if (state.equals("hunt") || (state.equals("flee") && gap > 4)) {
            state = "explore";
        }
        if (state.equals("explore") && gap <= 2) {
            state = "flee";
        }

        if (state.equals("hunt")) {
            return new Decision(game.toward(turn.pacman(), Set.of(turn.ghost())), state);
        }
        if (state.equals("flee")) {
            Map<Move, Square> exits = game.exits(turn.pacman());
            Comparator<Move> room = Comparator.comparing(m -> fromGhost.getOrDefault(exits.get(m), 0));
            return new Decision(Collections.max(exits.keySet(), room), state);
        }
        Set<Square> unvisited = new HashSet<>(game.floor);
        unvisited.removeAll(turn.visited());
        return new Decision(game.toward(turn.pacman(), unvisited), state);
    }

    public static void main(String[] args) throws IOException {
        Protocol.play(args);
    }
}

// You need not edit anything below this line.

enum Move {
    N(0, -1), NE(1, -1), E(1, 0), SE(1, 1), S(0, 1), SW(-1, 1), W(-1, 0), NW(-1, -1), STAY(0, 0);

    final int dx, dy;

    Move(int dx, int dy) {
        this.dx = dx;
        this.dy = dy;
    }
}

record Decision(Move move, String why) {}

/** Column and row. (0, 0) is the top left of the outer wall. */
record Square(int x, int y) {}

/**
 * The game as it stands when you are to move. `number` counts from 1, `pill` is null once it is
 * gone, `power` counts this turn too, and `visited` is where Pac-Man has stood.
 */
record Turn(int number, Square pacman, Square ghost, Square pill, int power, long score, Set<Square> visited) {}

/** What stays the same for a whole game. */
class Game {
    /** "pacman" or "ghost". */
    final String role;
    /** Null unless --know-ghost is given. */
    final String knownGhost;
    final List<String> rows;
    final int turns, powerTurns, squarePoints, ghostPoints;
    final boolean cutCorners;
    /** Use this, and a seed repeats its game. */
    final Random random;
    final Set<Square> floor = new LinkedHashSet<>();
    private final Map<Square, Map<Square, Integer>> distances = new HashMap<>();

    Game(Line setup) {
        role = setup.text("role");
        knownGhost = setup.text("known_ghost");
        rows = setup.values("map");
        turns = (int) setup.number("turns");
        powerTurns = (int) setup.number("power_turns");
        squarePoints = (int) setup.number("square_points");
        ghostPoints = (int) setup.number("ghost_points");
        cutCorners = setup.text("cut_corners").equals("true");
        random = new Random(setup.number("seed"));
        for (int y = 0; y < rows.size(); y++) {
            for (int x = 0; x < rows.get(y).length(); x++) {
                if (rows.get(y).charAt(x) != '#') floor.add(new Square(x, y));
            }
        }
    }

    /** The legal moves from a square, and where each leads. */
    Map<Move, Square> exits(Square from) {
        Map<Move, Square> exits = new EnumMap<>(Move.class);
        for (Move move : Move.values()) {
            int x = from.x() + move.dx, y = from.y() + move.dy;
            if (isFloor(x, y) && (cutCorners || (isFloor(x, from.y()) && isFloor(from.x(), y)))) {
                exits.put(move, new Square(x, y));
            }
        }
        return exits;
    }

    /** The fewest moves to each square that can be reached, nearest first. */
    Map<Square, Integer> distances(Square source) {
        if (distances.size() >= 256) distances.clear(); // all of a large map's would fill the memory
        return distances.computeIfAbsent(source, start -> {
            Map<Square, Integer> found = new LinkedHashMap<>(Map.of(start, 0));
            Deque<Square> queue = new ArrayDeque<>(List.of(start));
            while (!queue.isEmpty()) {
                Square square = queue.remove();
                for (Square target : exits(square).values()) {
                    if (found.putIfAbsent(target, found.get(square) + 1) == null) queue.add(target);
                }
            }
            return found;
        });
    }

    /** The first move of a shortest path to the nearest goal, or STAY if there is none. */
    Move toward(Square source, Set<Square> goals) {
        Map<Square, Integer> found = distances(source);
        Comparator<Square> nearest = Comparator.<Square>comparingInt(found::get).thenComparingInt(Square::x);
        Square goal = goals.stream().filter(found::containsKey).min(nearest.thenComparingInt(Square::y)).orElse(source);
        Map<Square, Integer> fromGoal = distances(goal);
        Map<Move, Square> exits = exits(source);
        return Collections.min(exits.keySet(), Comparator.comparing(m -> fromGoal.get(exits.get(m))));
    }

    private boolean isFloor(int x, int y) {
        return rows.get(y).charAt(x) != '#';
    }
}

/** One line from `pacman`. Java has no JSON reader, and these lines need little of one. */
record Line(String json) {
    private static final Pattern VALUE = Pattern.compile("\"([^\"]*)\"|(\\w+)");

    /** The items of a key's list, or its one value; none for null. */
    List<String> values(String key) {
        Matcher found = Pattern.compile("\"" + key + "\":(\\[[^]]*]|[^,}]*)").matcher(json);
        if (!found.find() || found.group(1).equals("null")) return List.of();
        return VALUE.matcher(found.group(1)).results().map(v -> v.group(v.group(1) == null ? 2 : 1)).toList();
    }

    String text(String key) {
        return values(key).stream().findFirst().orElse(null);
    }

    long number(String key) {
        return new BigInteger(text(key)).longValue();
    }

    Square square(String key) {
        List<String> pair = values(key);
        return pair.isEmpty() ? null : new Square(Integer.parseInt(pair.get(0)), Integer.parseInt(pair.get(1)));
    }
}

class Protocol {
    /** Plays one game. Given a file from `pacman replay --transcript`, it goes through that game again. */
    static void play(String[] args) throws IOException {
        // Answers keep the real standard output. From here on, all else goes to standard error.
        PrintStream answers = new PrintStream(System.out, true, StandardCharsets.UTF_8);
        System.setOut(System.err);
        InputStream lines = args.length > 0 && args[0].endsWith(".jsonl") ? new FileInputStream(args[0]) : System.in;
        BufferedReader input = new BufferedReader(new InputStreamReader(lines, StandardCharsets.UTF_8));

        Game game = new Game(new Line(input.readLine()));
        String design = game.role.equals("ghost") ? Agent.GHOST_DESIGN : Agent.DESIGN;
        answers.println("{\"design\": " + design.replace('\n', ' ') + "}");
        Set<Square> visited = new HashSet<>(game.floor);
        visited.removeIf(square -> game.rows.get(square.y()).charAt(square.x()) != 'P');
        for (String json; (json = input.readLine()) != null; ) {
            Line seen = new Line(json);
            visited.add(seen.square("pacman"));
            Turn turn = new Turn((int) seen.number("turn"), seen.square("pacman"), seen.square("ghost"),
                seen.square("pill"), (int) seen.number("power"), seen.number("score"),
                Collections.unmodifiableSet(visited));
            Decision decision = Agent.move(game, turn);
            answers.println("{\"move\": \"" + decision.move() + "\", \"why\": " + quoted(decision.why()) + "}");
        }
    }

    private static String quoted(String text) {
        StringBuilder json = new StringBuilder("\"");
        for (char c : Objects.toString(text, "").toCharArray()) {
            json.append(c < ' ' || c == '"' || c == '\\' ? String.format("\\u%04x", (int) c) : c);
        }
        return json.append('"').toString();
    }
}
