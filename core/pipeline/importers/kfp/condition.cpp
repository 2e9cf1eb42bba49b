#include "pipeline/importers/kfp/condition.h"

#include "base/error.h"
#include "qt/tr.h"

#include <QRegularExpression>

namespace trainyard::kfp {

std::string nativeCondition(std::string_view condition, const Bindings& inputs)
{
    // The compiler escapes nothing between single quotes, so such a text ends where an operand can.
    static const QRegularExpression token(
        R"re(inputs\.parameter_values\[(?<quote>['"])(?<input>.*?)\k<quote>\](?<equality>(?= [=!]= ['"]))?)re"
        R"re(|"(?:[^"\\]|\\.)*+"|'(?<text>.*?)'(?=\)*\s*(?:$|&&|\|\||[=!<>]=|[<>])))re",
        QRegularExpression::DotMatchesEverythingOption);
    const QString source = QString::fromUtf8(QByteArrayView(condition));
    std::string native;
    qsizetype done = 0;
    for (const auto& match : token.globalMatch(source)) {
        native += source.mid(done, match.capturedStart() - done).toStdString();
        done = match.capturedEnd();
        if (match.hasCaptured("input")) {
            const std::string key = match.captured("input").toStdString();
            const auto input = inputs.find(key);
            if (input == inputs.end())
                throw badInput(Tr::tr("Its condition uses '%1', which the task is not given.", key));
            // The compiler takes a field of unknown type for text, and so puts quotes around what it is
            // compared with.
            const bool isField =
                input->second.reference.ends_with(']') || key.find("-subvar-") != std::string::npos;
            native += phrase(isField && match.hasCaptured("equality") ? "string(%1)" : "%1",
                             input->second.expression());
        } else if (!match.hasCaptured("text")) {
            native += match.captured().toStdString();
        } else if (match.captured("text").contains("inputs.parameter_values[")) {
            throw badInput(Tr::tr(
                "Its condition compares text with a number or a boolean, which cannot be evaluated: %1",
                condition));
        } else {
            native += jsonText(match.captured("text").toStdString());
        }
    }
    return native + source.mid(done).toStdString();
}

} // namespace trainyard::kfp
