int gather(const int *Data, int Index) { return Data[Index]; }
