#include "editor/sql_highlighter.h"

#include "kit/theme.h"

#include <QRegularExpression>

namespace trainyard {

SqlHighlighter::SqlHighlighter(QTextDocument* document) : QSyntaxHighlighter(document)
{
    connect(&Theme::instance(), &Theme::changed, this, &QSyntaxHighlighter::rehighlight);
}

void SqlHighlighter::highlightBlock(const QString& text)
{
    // A group for each tone below.
    static const QRegularExpression tokens(
        "(--.*)|(\\$\\{\\{.*?\\}\\})|('[^']*'|\\b\\d[\\d.]*)|\\b(select|from|where|group|order|by|having|"
        "limit|with|as|on|using|join|left|right|"
        "inner|outer|full|cross|union|all|distinct|and|or|not|in|is|null|like|between|case|when|then|else|"
        "end|over|partition|exclude|replace|"
        "qualify|pivot|unpivot|cast|asc|desc|true|false)\\b",
        QRegularExpression::CaseInsensitiveOption);
    constexpr std::array kTones = {Tone::Muted, Tone::Warning, Tone::Good, Tone::Accent};
    for (auto matches = tokens.globalMatch(text); matches.hasNext();) {
        const auto match = matches.next();
        setFormat(static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength()),
                  Theme::colour(kTones.at(static_cast<std::size_t>(match.lastCapturedIndex() - 1))));
    }
}

} // namespace trainyard
