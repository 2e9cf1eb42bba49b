#pragma once

#include <QTextBrowser>

namespace trainyard {

// The Markdown pages that are installed with the program.
class ManualView : public QTextBrowser {
    Q_OBJECT

public:
    ManualView();

protected:
    QVariant loadResource(int type, const QUrl& name) override;

private:
    void restyle(const QUrl& page);
};

} // namespace trainyard
