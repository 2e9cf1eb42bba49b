#pragma once

#include "contract/charts.h"

namespace trainyard::api {

enum class PanelKind : std::uint8_t { Lines, Scatter, Parallel, Note };

inline std::span<const std::string_view> enumNames(PanelKind /*kind*/)
{
    static constexpr std::array<std::string_view, 4> kNames = {"lines", "scatter", "parallel", "note"};
    return kNames;
}

struct BoardPanel {
    PanelKind kind = PanelKind::Lines;
    IfAny<std::string> title; // default: its values
    // Expressions: the curves of each run, a scatter plot's x and y, or the parallel axes.
    IfAny<Strings> values;
    IfAny<std::string> text; // of a note
    double smoothing = 0;
    bool logarithmic = false;
    bool wide = false; // takes a whole row

    std::string heading() const
    {
        return title.empty() ? join(values, kind == PanelKind::Scatter ? " × " : ", ") : std::string(title);
    }
    bool operator==(const BoardPanel&) const = default;
};

// It is also the stored form.
struct BoardLayout {
    int version = 1;
    Required<std::vector<BoardPanel>> panels;
    IfAny<Strings> runs; // the ids of the runs that it keeps. Without any, it shows the chosen runs
};

struct BoardRevision {
    std::string name;
    std::int64_t revision = 0;
    double saved = 0;
    std::string author;
};

struct Board {
    Inline<BoardRevision> head;
    BoardLayout layout;
    std::vector<BoardRevision> history; // newest first
};

struct GetBoard {
    std::string board;
    Whole<1> revision; // default: the latest
};

struct SaveBoard {
    std::string board;
    // The revision that was edited, or 0 for a new board. If another is the latest, nothing is saved.
    Whole<0> after;
    BoardLayout body;
};

struct BoardRef {
    std::string board;
};

struct PanelRequest {
    Required<Strings> runs;
    BoardPanel panel;
    Whole<1, 2000> columns; // default: 500
    // In steps. Both or neither.
    IfSet<double> from;
    IfSet<double> to;
};

struct DrawPanel {
    PanelRequest body;
};

struct PanelCurve {
    std::size_t run = 0;   // a place in the request's `runs`
    std::size_t value = 0; // a place in the panel's `values`
    bool fromLog = false;
    ChartCurve curve;
};

struct PanelData {
    // For lines.
    double from = 0;
    double to = 0;
    std::vector<PanelCurve> curves;
    // For the other plots: each run's values, with null where it has none.
    std::vector<std::vector<Json>> rows;
    Strings missing; // the names that none of the runs has
};

constexpr std::size_t kMostBoardRuns = 100;

inline constexpr Route<NoParams, std::vector<BoardRevision>> listBoards{
    Method::Get, "/boards", Role::Viewer, "The latest revision of each board, by name"};
inline constexpr Route<GetBoard, Board> getBoard{Method::Get, "/boards/:board", Role::Viewer,
                                                 "A board's layout and revisions"};
inline constexpr Route<SaveBoard, Board> saveBoard{Method::Put, "/boards/:board", Role::Runner,
                                                   "Saves a layout as a board's next revision"};
inline constexpr Route<BoardRef, Board> deleteBoard{Method::Delete, "/boards/:board", Role::Admin,
                                                    "Deletes a board with its revisions"};
inline constexpr Route<DrawPanel, PanelData> drawPanel{Method::Post, "/panels", Role::Viewer,
                                                       "Evaluates a panel's expressions for some runs"};

} // namespace trainyard::api
