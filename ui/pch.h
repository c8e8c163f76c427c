#pragma once

// The one precompiled header. Files still include what they use: clang-tidy reads them without it.
#include <QAbstractItemModel>
#include <QAction>
#include <QApplication>
#include <QBoxLayout>
#include <QLabel>
#include <QMainWindow>
#include <QPainter>
#include <QPushButton>
#include <QTreeWidget>
#include <QWidget>

#include <algorithm>
#include <map>
#include <memory>
#include <set>
