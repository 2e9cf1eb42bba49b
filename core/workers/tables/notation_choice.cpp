#include "workers/tables/notation_choice.h"

namespace trainyard {
namespace {

template <typename Choice>
Choice eitherOf(bool first, bool second)
{
    return first == second ? Choice::Unknown : static_cast<Choice>(first ? 1 : 2);
}

template <typename Choice>
Choice firstKnown(std::initializer_list<Choice> choices)
{
    const auto found = std::ranges::find_if(choices, [](Choice choice) { return choice != Choice{}; });
    return found == choices.end() ? Choice{} : *found;
}

struct ColumnInFile {
    const std::string& name;
    const ColumnRequest& request;
    const NotationEvidence& seen;
    Notation learned;
};

void chooseDecimal(const ColumnInFile& column, DecimalMark ofFile, CellSource::Habit habit,
                   NotationChoice& choice)
{
    using enum DecimalMark;
    const NotationEvidence& seen = column.seen;
    const DecimalMark own = eitherOf<DecimalMark>(bool(seen.point), bool(seen.comma));
    DecimalMark mark = firstKnown({column.request.chosen.decimal, own});
    // A model takes each number by its own spelling.
    if (const bool mayMix = column.request.learned && column.request.chosen.decimal == Unknown; !mayMix) {
        if (const Sightings& other = mark == Comma ? seen.point : seen.comma; other)
            choice.numberDoubt =
                other.error(column.name, phrase("does not fit the decimal %1 of the other numbers.",
                                                mark == Comma ? "comma" : "point"));
    }
    const bool onlyPlainPoints = !seen.doubtfulComma && !seen.doubtfulPrice && !seen.comma;
    const Sightings& doubtful = seen.doubtfulComma   ? seen.doubtfulComma
                                : seen.doubtfulPrice ? seen.doubtfulPrice
                                                     : seen.doubtfulPoint;
    if (mark == Unknown && doubtful) {
        mark = firstKnown({ofFile, onlyPlainPoints && habit == CellSource::Habit::Point ? Point : Unknown,
                           column.learned.decimal,
                           onlyPlainPoints && habit != CellSource::Habit::Doubtful ? Point : Unknown});
        if (mark == Unknown && !choice.numberDoubt)
            choice.numberDoubt =
                doubtful.error(column.name, "could be a fraction or a number in the thousands. "
                                            "Set `decimal: point` or `decimal: comma`.");
    }
    // A point alone is nothing to remember, so equal tables stay equal files.
    const bool matters = mark == Comma ? seen.comma || doubtful : seen.hasComma || seen.doubtfulPrice;
    choice.notation.decimal = matters ? mark : Unknown;
}

void choosePercent(const ColumnInFile& column, NotationChoice& choice)
{
    Percent& percent = choice.notation.percent;
    if (column.seen.hasPercentSign && column.request.named)
        percent = Percent::Points;
    else if (column.seen.hasPercentSign || column.seen.hasPercentCell)
        percent = column.request.learned ? column.learned.percent : Percent::Fraction;
}

void chooseOrder(const ColumnInFile& column, DateOrder ofFile, NotationChoice& choice)
{
    using enum DateOrder;
    const NotationEvidence& seen = column.seen;
    DateOrder& order = choice.notation.order;
    order = firstKnown({order, eitherOf<DateOrder>(bool(seen.dayFirst), bool(seen.monthFirst))});
    if (const Sightings& other = order == MonthFirst ? seen.dayFirst : seen.monthFirst; other) {
        choice.dateDoubt =
            other.error(column.name, phrase("is not a valid date with the %1 first, as the others have it.",
                                            order == MonthFirst ? "month" : "day"));
    } else if (order == Unknown && seen.openOrder) {
        order = firstKnown({ofFile, column.learned.order});
        if (order == Unknown)
            choice.dateDoubt = seen.openOrder.error(
                column.name,
                "could have the day or the month first. Set `date_format`, such as '%d/%m/%Y' or "
                "'%m/%d/%Y'.");
    }
}

// Years in the 30s and 40s go with the decade that they border on.
void chooseCentury(const ColumnInFile& column, NotationChoice& choice)
{
    constexpr int kEarlyFirstYear = 1930;
    int& firstYear = choice.notation.firstYear;
    firstYear = firstKnown({firstYear, column.learned.firstYear});
    const auto& decades = column.seen.decades;
    if (firstYear != 0 || !column.seen.openCentury)
        return;
    if (decades[2] != decades[5])
        firstYear = decades[2] ? kUsualFirstYear : kEarlyFirstYear;
    else if (!choice.dateDoubt)
        choice.dateDoubt = column.seen.openCentury.error(
            column.name,
            "could be in the 1900s or the 2000s. Set `first_year: 1925` or `first_year: 1950`, or "
            "whichever year is the earliest that two digits stand for.");
}

} // namespace

std::vector<NotationChoice> chooseNotations(const CellSource& file, const Strings& names,
                                            const std::vector<ColumnRequest>& requests,
                                            const std::vector<NotationEvidence>& evidence)
{
    const auto anyHas = [&](Sightings NotationEvidence::* sort) {
        return std::ranges::any_of(evidence, [&](const NotationEvidence& seen) { return bool(seen.*sort); });
    };
    const auto mark =
        eitherOf<DecimalMark>(anyHas(&NotationEvidence::point), anyHas(&NotationEvidence::comma));
    const auto order =
        eitherOf<DateOrder>(anyHas(&NotationEvidence::dayFirst), anyHas(&NotationEvidence::monthFirst));
    std::vector<NotationChoice> choices;
    for (std::size_t place = 0; place < names.size(); ++place) {
        const ColumnRequest& request = requests[place];
        const ColumnInFile column{names[place], request, evidence[place],
                                  request.learned ? request.learned->notation : Notation()};
        NotationChoice& choice = choices.emplace_back(NotationChoice{request.chosen});
        chooseDecimal(column, mark, file.habit, choice);
        choosePercent(column, choice);
        chooseOrder(column, order, choice);
        chooseCentury(column, choice);
    }
    return choices;
}

void refuseTotalRow(const CellSource& file, std::int64_t lastRow,
                    const std::vector<NotationEvidence>& evidence)
{
    // In a handful of small numbers, one may be the sum of the others by chance.
    constexpr std::int64_t kAddendsBeyondChance = 8;
    const auto sums = std::ranges::count_if(evidence, &NotationEvidence::endsInSum);
    const bool telling = std::ranges::any_of(evidence, [](const NotationEvidence& seen) {
        return (seen.endsInSum() && seen.addends > kAddendsBeyondChance) ||
               (seen.lastKind == ValueKind::Empty && seen.gaps == 1);
    });
    if (file.mayEndInTotal && (sums > 1 || (sums == 1 && telling)))
        throw totalRowError(lastRow);
}

Error totalRowError(std::int64_t row)
{
    return badInput(phrase("The last row (%1) looks like a total. Set `skip_footer: 1` to leave it out, or "
                           "`skip_footer: 0` to keep it.",
                           row));
}

} // namespace trainyard
