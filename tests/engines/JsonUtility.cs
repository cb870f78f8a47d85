// A stand-in for Unity's JsonUtility.FromJson, by the rules of Unity's scripting reference:
//
// - The type must be marked Serializable, and its constructor is not run.
// - Private, static, readonly and NonSerialized fields are ignored, as are properties.
// - A field of an unsupported type is ignored: a dictionary, or an array of arrays.
// - A field that the JSON lacks has its type's default. A key with no field is ignored.
// - Null or empty input gives null.
//
// Unity's serializer has no null, so it may also give a missing field an empty value. With
// FillsMissingFields the stand-in does that, and a loader must work either way.

using System;
using System.Json;
using System.Reflection;
using System.Runtime.Serialization;

namespace UnityEngine
{
    public static class JsonUtility
    {
        public static bool FillsMissingFields;

        public static T FromJson<T>(string json)
        {
            if (string.IsNullOrEmpty(json)) return default(T);
            if (!IsSerializableClass(typeof(T))) throw new ArgumentException("Unsupported type.");
            return (T)Read(typeof(T), (JsonObject)JsonValue.Parse(json));
        }

        static bool IsSerializableClass(Type type)
        {
            return type.IsClass && type.IsSerializable && !type.IsGenericType && !type.IsArray
                && type.Assembly != typeof(object).Assembly;
        }

        static bool IsSupported(Type type)
        {
            if (type.IsArray) return !type.GetElementType().IsArray && IsSupported(type.GetElementType());
            return type == typeof(int) || type == typeof(float) || type == typeof(bool)
                || type == typeof(string) || IsSerializableClass(type);
        }

        static object Read(Type type, JsonValue value)
        {
            if (type == typeof(int)) return (int)value;
            if (type == typeof(float)) return (float)value;
            if (type == typeof(bool)) return (bool)value;
            if (type == typeof(string)) return (string)value;
            if (type.IsArray)
            {
                Array items = Array.CreateInstance(type.GetElementType(), value.Count);
                for (int at = 0; at < value.Count; at++)
                    items.SetValue(Read(type.GetElementType(), value[at]), at);
                return items;
            }
            object made = FormatterServices.GetUninitializedObject(type);
            foreach (FieldInfo field in type.GetFields(BindingFlags.Public | BindingFlags.Instance))
            {
                if (field.IsNotSerialized || field.IsInitOnly || !IsSupported(field.FieldType)) continue;
                if (value.ContainsKey(field.Name))
                    field.SetValue(made, Read(field.FieldType, value[field.Name]));
                else if (FillsMissingFields && field.FieldType.IsClass)
                    field.SetValue(made, Read(field.FieldType, Empty(field.FieldType)));
            }
            return made;
        }

        static JsonValue Empty(Type type)
        {
            if (type == typeof(string)) return new JsonPrimitive("");
            return type.IsArray ? (JsonValue)new JsonArray() : new JsonObject();
        }
    }
}
