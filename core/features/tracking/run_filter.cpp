#include "features/tracking/run_filter.h"

#include <QProcess>
#include <QRegularExpression>

#include <algorithm>

namespace trainyard {
namespace {

bool mentions(const std::string& text, const std::string& word)
{
    return QString::fromStdString(text).contains(QString::fromStdString(word), Qt::CaseInsensitive);
}

bool isSame(const std::string& one, const std::string& other)
{
    return QString::fromStdString(one).compare(QString::fromStdString(other), Qt::CaseInsensitive) == 0;
}

} // namespace

Json valueNamed(const std::string& name, RunFacts& facts)
{
    if (name.find(':') != std::string::npos)
        return facts.value(name);
    for (const auto* kind : {"last:", "param:"}) {
        if (Json value = facts.value(kind + name); !value.is_null())
            return value;
    }
    if (contains(
            Strings{"name", "pipeline", "project", "state", "seconds", "gpu_hours", "kilowatt_hours", "cost"},
            name))
        return facts.value(name);
    return member(facts.run().tags, name);
}

std::optional<double> numberIn(const Json& value)
{
    if (value.is_number())
        return decodeNumber(value);
    return value.is_string() ? parseNumber(plainText(value)) : std::nullopt;
}

RunFilter::RunFilter(const std::string& text)
{
    static const QRegularExpression spaced(QStringLiteral(R"(\s*(<=|>=|!=|==?|<|>)\s*)"));
    static const QRegularExpression comparison(QStringLiteral("^(?|(.+?)(<=|>=|!=|==?|<|>)|(state)(:))(.*)$"),
                                               QRegularExpression::CaseInsensitiveOption);
    for (const QString& word : QProcess::splitCommand(QString::fromStdString(text).replace(spaced, "\\1"))) {
        const bool isTag = word.startsWith("tag:", Qt::CaseInsensitive);
        const auto parts = comparison.match(word);
        Term term{.value = word.toStdString()};
        if (isTag)
            term = {"tag", ":", word.mid(4).toStdString()};
        else if (parts.hasMatch())
            term = {parts.captured(1).toStdString(), parts.captured(2).toStdString(),
                    parts.captured(3).toStdString()};
        if (term.relation.find_first_of("<>") != std::string::npos && !numberIn(term.value))
            throw badInput(phrase("'%1' needs a number after %2, such as 0.5.", shortened(word.toStdString()),
                                  term.relation));
        m_terms.push_back(std::move(term));
    }
}

bool RunFilter::accepts(RunFacts& facts) const
{
    return std::ranges::all_of(m_terms, [&](const Term& term) { return holds(term, facts); });
}

bool RunFilter::holds(const Term& term, RunFacts& facts)
{
    const RunRecord& run = facts.run();
    if (term.subject.empty()) {
        return mentions(
            join({run.id, run.name, run.pipeline, run.note, stateName(run.state), join(facts.labels())},
                 "\n"),
            term.value);
    }
    if (term.relation == ":") {
        if (term.subject != "tag")
            return isSame(stateName(run.state), term.value);
        return std::ranges::any_of(facts.labels(), [&](const std::string& label) {
            return isSame(label, term.value) || isSame(label.substr(0, label.find('=')), term.value);
        });
    }
    const Json subject = valueNamed(term.subject, facts);
    const auto have = numberIn(subject);
    const auto want = numberIn(term.value);
    const bool equal = (have && have == want) || isSame(plainText(subject), term.value);
    if (term.relation == "!=")
        return !equal && !subject.is_null();
    if (subject.is_null() || (equal && term.relation.back() == '='))
        return !subject.is_null();
    return have && want &&
           (term.relation[0] == '<' ? *have < *want : term.relation[0] == '>' && *have > *want);
}

} // namespace trainyard
