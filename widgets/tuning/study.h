#pragma once

#include "contract/studies.h"
#include "kit/theme.h"
#include "pipeline/tuning/tuning.h"

#include <QCoreApplication>
#include <QPen>

#include <cmath>
#include <set>

namespace trainyard {

struct Trial {
    int number = 0;
    Json values;
    std::vector<double> positions; // of the values, by dimension
    api::TrialState state = api::TrialState::Pending;
    QString reason;
    double value = NAN;
    double seconds = NAN;
    double rank = 0; // among those that succeeded, from 0 for the best to 1
    std::string run;
    std::string step;
    QVector<double> reports;
    QVector<double> curve;
    // On a board, each trial stands for a run, with the run's name and colour.
    QString label;
    std::optional<int> colour;

    bool succeeded() const { return state == api::TrialState::Succeeded || state == api::TrialState::Cached; }
};

// The least and the greatest value that a chart shows.
using Span = std::pair<double, double>;

// A study as the window shows it. It can be made in the background.
struct Study {
    Q_DECLARE_TR_FUNCTIONS(trainyard::Study)

public:
    static Study fromApi(const api::Study& view);
    static StateLook lookOf(const Trial& trial);
    static QString valueText(const Json& value);

    const Trial* find(int number) const;
    QString headline() const;
    QString progress() const;

    std::string run;
    std::string step;
    QString failure;
    Tuning tuning;
    std::vector<Trial> trials;
    int best = 0;
    // These leave out values that are far worse than the rest, which would flatten all others.
    Span results{0, 1};
    Span curves{0, 1};
};

// What all of a study's views show, and which trials stand out.
struct StudyPicture {
    std::shared_ptr<const Study> study = std::make_shared<Study>();
    int chosen = 0;
    std::set<int> filteredOut;
    QString remark; // beside the title, or in place of the trials if there are none

    QPen penOf(const Trial& trial) const;
    // Trials that should be painted on top come last.
    std::vector<const Trial*> inPaintingOrder() const;
};

} // namespace trainyard
