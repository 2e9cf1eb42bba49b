#pragma once

#include "kit/controls.h"
#include "kit/engine_link.h"

#include <QDialog>

namespace trainyard {

// The channels through which a person is told of things, and what there has been to tell.
class NoticesDialog : public QDialog {
    Q_OBJECT

public:
    NoticesDialog(EngineLink& engine, QWidget* parent);

private:
    void add();
    void actOnChosen(const char* method, const char* action, const QString& done);
    void send(const ApiCall& call, const QString& done);
    void fetch();

    EngineLink& m_engine;
    QTreeWidget* m_channels = makeList({tr("Channel"), tr("Through"), tr("Problem")});
    QTreeWidget* m_notices = makeList({tr("When"), tr("Notice")});
    QLineEdit* m_name = new QLineEdit;
    QLineEdit* m_target = new QLineEdit;
    QLabel* m_outcome = makeParagraph({}, "muted");
};

} // namespace trainyard
