#pragma once

#include "comparison/comparison.h"
#include "comparison/figures/confusion_figure.h"

namespace trainyard {

// What a comparison shows, for the window and the report alike. Callbacks may be empty.
struct Cards {
    Q_DECLARE_TR_FUNCTIONS(trainyard::Cards)

public:
    // A cell of one version's confusion matrix.
    struct ConfusionCell {
        std::size_t version = 0;
        ConfusionFigure::Cell cell;
        bool ofDifference = false;
    };

    struct ConfusionOptions {
        // An index into the engine's thresholds. Without one, the models' own decisions count.
        std::optional<std::size_t> threshold;
        std::optional<ConfusionCell> current;
        std::function<void(const ConfusionCell&)> chosen;
    };

    struct SliceOptions {
        std::string column; // empty for all
        std::size_t most = 300;
        bool brief = false;
        std::optional<api::ComparedSlice> current;
        std::function<void(const api::ComparedSlice&)> chosen;
    };

    struct ChangeOptions {
        std::string step; // empty for all
        std::function<void(const std::string&)> chosen;
    };

    static Card verdict(const Comparison& comparison, std::size_t index, const std::function<void()>& chosen);
    static CardRows verdicts(const Comparison& comparison, const std::function<void(std::size_t)>& chosen);
    static CardRows notes(const Comparison& comparison);
    static CardRows metrics(const Comparison& comparison);
    static Card slices(const Comparison& comparison, const SliceOptions& options);

    // ROC, precision-recall and calibration for that class, or else the residual plots.
    static CardRows curves(const Comparison& comparison, const std::string& label);
    static CardRow confusion(const Comparison& comparison, const ConfusionOptions& options);
    static Card atThreshold(const Comparison& comparison, std::size_t threshold);
    // The training curves, followed by F1 by threshold.
    static CardRows training(const Comparison& comparison);

    static Card importance(const Comparison& comparison, std::size_t most);
    // `answer` is null while it is on its way.
    static Card explanation(const Comparison& comparison, const Result<api::ComparedExplanations>* answer);
    static Card cost(const Comparison& comparison);

    static Card overlay(const Comparison& comparison, const ChangeOptions& options);
    static Card changes(const Comparison& comparison, const ChangeOptions& options);
    static Card mainChanges(const Comparison& comparison, const ChangeOptions& options);

    // The first rows that the candidate fixed or broke, as `show` says.
    static Card rows(const Comparison& comparison, api::ShownRows show);

private:
    // The card that `make` gives for the answer, or one that says why there is no answer yet.
    template <typename Answer, typename Make>
    static Card whenAnswered(const Result<Answer>* answer, const QString& title, Make make)
    {
        Card card = !answer ? pending() : !*answer ? Card{.note = answer->error().what()} : make(**answer);
        card.title = title;
        return card;
    }
    static Card pending();
};

// The pair of versions, for the title of a card that shows only two.
QString pairText(const Comparison& comparison);

} // namespace trainyard
