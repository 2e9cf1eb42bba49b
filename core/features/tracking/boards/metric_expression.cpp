#include "features/tracking/boards/metric_expression.h"

#include "base/error.h"

#include <QRegularExpression>
#include <muParser.h>

#include <algorithm>
#include <mutex>

namespace trainyard {
namespace {

constexpr std::size_t kLongestExpression = 1000;

std::string causeOf(const mu::ParserError& error)
{
    switch (error.GetCode()) {
    case mu::ecUNEXPECTED_EOF:
        return "it ends too early";
    case mu::ecMISSING_PARENS:
        return "a closing bracket is missing";
    case mu::ecTOO_FEW_PARAMS:
    case mu::ecTOO_MANY_PARAMS:
        return phrase("%1 takes another number of values", error.GetToken());
    case mu::ecUNEXPECTED_VAR:
    case mu::ecUNEXPECTED_VAL:
        return "an operator is missing. A name with spaces goes in double quotes";
    default:
        return "an operator or a bracket is out of place. A name with such signs goes in double quotes";
    }
}

} // namespace

MetricExpression::MetricExpression(const std::string& text)
{
    if (text.size() > kLongestExpression)
        throw badInput(phrase("An expression has %1 bytes at most.", kLongestExpression));
    const auto refusal = [&](const std::string& cause) {
        return badInput(phrase("'%1' is not an expression: %2.", shortened(text), cause));
    };
    // Parsing reads numbers through a locale that all of muparser's parsers share.
    static std::mutex parsing;
    const std::scoped_lock lock(parsing);
    m_parser = std::make_unique<mu::Parser>();
    try {
        const std::string plain = withVariables(text);
        if (m_names.empty())
            throw refusal("it names no metric or parameter");
        m_isOneName = trimmed(plain) == "v0";
        m_variables.resize(m_names.size());
        for (std::size_t i = 0; i < m_names.size(); ++i)
            m_parser->DefineVar(phrase("v%1", i), &m_variables[i]);
        m_parser->SetExpr(plain);
        m_parser->Eval();
    } catch (const mu::ParserError& error) {
        throw refusal(causeOf(error));
    }
    if (m_parser->GetNumResults() != 1)
        throw refusal("it is a list. Give each value by itself");
}

MetricExpression::~MetricExpression() = default;

// muparser's names hold only letters and digits, so each of ours becomes a variable v0, v1 and so on.
std::string MetricExpression::withVariables(const std::string& text)
{
    static const QRegularExpression token(
        QStringLiteral(
            R"re((?<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)|(?<function>\w+)\s*\(|)re"
            R"re((?<kind>(?:param|last|best|min|max):)?(?:"(?<quoted>[^"]+)"|(?<name>[^\W\d][\w./@]*))|)re"
            R"re((?<sign>[<>=!]=|\S))re"),
        QRegularExpression::UseUnicodePropertiesOption);
    std::string plain;
    for (const auto& match : token.globalMatch(QString::fromStdString(text))) {
        const auto part = [&](const char* group) {
            return match.captured(QLatin1String(group)).toStdString();
        };
        if (const std::string function = part("function"); !function.empty()) {
            if (!m_parser->GetFunDef().contains(function))
                throw badInput(phrase("There is no function '%1'.%2", shortened(function),
                                      suggestion(function, keysOf(m_parser->GetFunDef()))));
            plain += phrase(" %1(", function);
        } else if (const std::string name = join({part("kind"), part("quoted"), part("name")}, "");
                   !name.empty()) {
            if (!contains(m_names, name))
                m_names.push_back(name);
            plain += phrase(" v%1 ", std::ranges::find(m_names, name) - m_names.begin());
        } else if (part("sign") == "=") {
            throw badInput(phrase("'%1' is not an expression: a comparison is written ==.", shortened(text)));
        } else {
            plain += part("number").empty() ? part("sign") : phrase(" %1 ", part("number"));
        }
    }
    return plain;
}

double MetricExpression::evaluate(std::span<const double> values)
{
    std::ranges::copy(values, m_variables.begin());
    return m_parser->Eval();
}

} // namespace trainyard
