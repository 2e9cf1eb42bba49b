#include "model_format/categories.h"
#include "model_format/dates.h"
#include "model_format/numbers.h"
#include "support/checks.h"

#include <ctime>
#include <random>

using namespace trainyard;

namespace {

Json numberIn(const std::string& text, const Notation& notation = {.percent = Percent::Fraction})
{
    const auto number = scanNumber(text);
    return !number                         ? Json()
           : number->isAmbiguous(notation) ? Json("ambiguous")
                                           : Json(number->under(notation));
}

std::string formatted(std::time_t seconds, const char* format)
{
    std::tm parts{};
    ::gmtime_r(&seconds, &parts);
    std::array<char, 64> text{};
    return {text.data(), std::strftime(text.data(), text.size(), format, &parts)};
}

Json timeOf(const std::optional<WrittenDate>& date, const Notation& notation = {})
{
    const auto time = date ? date->under(notation) : std::nullopt;
    return time ? Json(*time) : Json();
}

Json found(const Categories& known, const std::string& text)
{
    const auto place = known.find(text);
    return place ? Json(*place) : Json();
}

} // namespace

class SpellingsTest : public QObject {
    Q_OBJECT

private slots:
    void numbersAreReadAsPeopleWriteThem()
    {
        const std::map<std::string, Json> meanings = {{"-12", -12},
                                                      {"+1.5e3", 1500},
                                                      {".5", 0.5},
                                                      {"1,5", 1.5},
                                                      {"1.234,5", 1234.5},
                                                      {"1,234.5", 1234.5},
                                                      {"1 234,5", 1234.5},
                                                      {"1'234.5", 1234.5},
                                                      {"1.234.567", 1234567},
                                                      {"12,34,567", 1234567},
                                                      {"−3", -3},
                                                      {"($35.00)", -35},
                                                      {"$(35.00)", -35},
                                                      {"35,00-", -35},
                                                      {"-$0.25", -0.25},
                                                      {"$-0.25", -0.25},
                                                      {"$1,200", 1200},
                                                      {"12,5 €", 12.5},
                                                      {"12.3%", 0.123},
                                                      {"5 %", 0.05},
                                                      {"1.234", 1.234},
                                                      {"1,234", "ambiguous"},
                                                      {"1.200 €", "ambiguous"}};
        for (const auto& [text, meaning] : meanings)
            CHECK_EQUAL(Json::array({text, numberIn(text)}), Json::array({text, meaning}));
        for (const auto* text : {"", "-", "$", "%", "()", "1,", "1,23,4", "1.2.3", "18.00.00", "12 kg", "1e",
                                 "1-2", "nan", "--1", "12-", "$5%", "555 1234", "2024-01-31"})
            CHECK_EQUAL(Json::array({text, numberIn(text)}), Json::array({text, nullptr}));
        CHECK_EQUAL(numberIn("1.200 €", {.decimal = DecimalMark::Comma}), 1200);
        CHECK_EQUAL(numberIn("1,234", {.decimal = DecimalMark::Comma}), 1.234);
        CHECK_EQUAL(numberIn("5%", {.percent = Percent::Points}), 5);
    }

    void aTimeIsTheSameInEveryFormat()
    {
        std::mt19937_64 chance(1);
        const std::map<std::string, DateOrder> formats = {{"%Y-%m-%d %H:%M:%S", {}},
                                                          {"%Y/%m/%dT%H:%M:%SZ", {}},
                                                          {"%d.%m.%Y %H:%M:%S", {}},
                                                          {"%d %b %Y %H:%M:%S +0000", {}},
                                                          {"%B %d, %Y %I:%M:%S %p", {}},
                                                          {"%d-%b-%y %H:%M:%S", {}},
                                                          {"%d/%m/%Y %H:%M:%S", DateOrder::DayFirst},
                                                          {"%m/%d/%y %I:%M:%S %p", DateOrder::MonthFirst}};
        for (int round = 0; round < 300; ++round) {
            const auto seconds = static_cast<std::time_t>(chance() % 2'500'000'000) - 600'000'000;
            for (const auto& [format, order] : formats) {
                const std::string text = formatted(seconds, format.c_str());
                const Json expected = Json::array({text, seconds * 1'000'000});
                CHECK_EQUAL(Json::array({text, timeOf(scanDate(text), {.order = order})}), expected);
                CHECK_EQUAL(Json::array({text, timeOf(scanDate(text, format))}), expected);
            }
        }
        CHECK_EQUAL(timeOf(scanDate("1970-01-01T02:00:00.25+02:00")), 250'000);
        CHECK_EQUAL(timeOf(scanDate("19700101 000001.5 UTC", "%Y%m%d %H%M%S.%f %Z")), 1'500'000);
        for (const auto* text : {"2024-02-30", "18.00.00", "13/13/2024", "2024-01-01 25:00", "1.2.3", "May"})
            CHECK_EQUAL(Json::array({text, timeOf(scanDate(text))}), Json::array({text, nullptr}));
    }

    void theClosestSpellingWins()
    {
        const Categories known({" clerk", "Öl", "007", "2", "a", "A", "1.10", "1.1", "2024-01-31"}, {"ÖL"});
        const std::map<std::string, Json> places = {{"CLERK ", 0},       {"öl", 1},       {"7", 2},
                                                    {"2.0", 3},          {" a", 4},       {"A ", 5},
                                                    {"1.10", 6},         {"1.1", 7},      {"31.01.2024", 8},
                                                    {"1.1000", nullptr}, {"ÖL", nullptr}, {"true", nullptr}};
        for (const auto& [text, place] : places)
            CHECK_EQUAL(Json::array({text, found(known, text)}), Json::array({text, place}));
        CHECK_EQUAL(found(Categories({"0", "1"}), "TRUE"), 1);
        CHECK_EQUAL(found(Categories({"F", "M"}), "0"), nullptr);
        CHECK_EQUAL(found(Categories({"clerk"}, {}, Categories::Matching::PaddingOnly), "Clerk"), nullptr);
    }

    void thePositiveClassIsAYesOrElseTheRarerOne()
    {
        const auto positive = [](const Strings& classes, std::int64_t first, std::int64_t second) {
            return classes[positiveOf(classes, {first, second})];
        };
        CHECK_EQUAL(positive({"fraud", "normal"}, 4, 96), "fraud");
        CHECK_EQUAL(positive({"No", "Yes"}, 4, 96), "Yes");
        CHECK_EQUAL(positive({"0", "1"}, 4, 96), "1");
        CHECK_EQUAL(positive({"ja", "nein"}, 96, 4), "ja");
        CHECK_EQUAL(positive({"churn", "no churn"}, 96, 4), "churn");
        CHECK_EQUAL(positive({"1", "2"}, 96, 4), "2");
        CHECK_EQUAL(positive({"cat", "dog"}, 50, 50), "dog");
    }
};

QTEST_GUILESS_MAIN(SpellingsTest)
#include "test_spellings.moc"
