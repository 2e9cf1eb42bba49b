#include "support/checks.h"

#include <bit>
#include <random>

using namespace trainyard;

class TextTest : public QObject {
    Q_OBJECT

private slots:
    void valuesAreNotPatterns() { CHECK_EQUAL(phrase("%1 and %2, 100%", "%2", 0.5), "%2 and 0.5, 100%"); }

    void everyNumberReadsBack()
    {
        std::mt19937_64 random(1);
        for (int i = 0; i < 20'000; ++i) {
            if (const auto value = std::bit_cast<double>(random()); !std::isnan(value))
                QVERIFY2(parseNumber(numberText(value)) == value, numberText(value).c_str());
        }
        CHECK_EQUAL(
            Strings({numberText(0.001), numberText(1e-5), numberText(100000), roundedText(23456.7, 4)}),
            {"0.001", "1e-05", "100000", "23457"});
    }

    void suggestsOnlyWhatIsClose()
    {
        const Strings names{"epochs", "learning_rate", "batch_size"};
        CHECK_EQUAL(suggestion("epcohs", names), " Did you mean 'epochs'?");
        CHECK_EQUAL(suggestion("LearningRate", names), " Did you mean 'learning_rate'?");
        CHECK_EQUAL(suggestion("batch", names), " Did you mean 'batch_size'?");
        CHECK_EQUAL(suggestion("momentum", names), " Choose from: epochs, learning_rate, batch_size.");
    }

    void shorteningKeepsCharactersWhole() { CHECK_EQUAL(shortened("ééé", 3), "é…"); }

    void durationsCarry()
    {
        CHECK_EQUAL(
            Strings({durationText(0.25), durationText(0.9999), durationText(59.99), durationText(3725)}),
            {"250 ms", "1 s", "1 min 0 s", "1 h 2 min"});
    }

    void deepJsonIsRefused()
    {
        CHECK_CONTAINS(
            errorOf([] { parseJson(std::string(100'000, '[') + std::string(100'000, ']'), "It"); }),
            "nested");
        CHECK_EQUAL(parseJson('"' + std::string(300, '[') + '"', "It"), std::string(300, '['));
    }
};

QTEST_GUILESS_MAIN(TextTest)
#include "test_text.moc"
