#pragma once

#include <QSyntaxHighlighter>

namespace trainyard {

class SqlHighlighter : public QSyntaxHighlighter {
public:
    explicit SqlHighlighter(QTextDocument* document);

protected:
    void highlightBlock(const QString& text) override;
};

} // namespace trainyard
